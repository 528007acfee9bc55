find_package(tomlplusplus 3.3 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)

mote_room(io
  SOURCES scene/binder.cpp scene/built_in_scenes.cpp scene/colors.cpp scene/diagnostics.cpp
          scene/json_reader.cpp scene/load_scene.cpp scene/settings.cpp scene/shorthand.cpp
          scene/source_text.cpp scene/toml_reader.cpp scene/toml_screen.cpp scene/tree.cpp
          scene/values.cpp scene/named_file.cpp
          image/decode.cpp image/jpeg_decoder.cpp image/png_decoder.cpp
  USES base effect
  LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json PNG::PNG JPEG::JPEG)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedScenes.cmake)
mote_embed_scenes(${PROJECT_SOURCE_DIR}/effects ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.inc)
target_include_directories(mote_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(output/sources.cmake)
