find_package(tomlplusplus 3.3 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(mote_text REQUIRED IMPORTED_TARGET freetype2 harfbuzz icu-uc)

mote_room(io
  SOURCES scene/binder.cpp scene/built_in_scenes.cpp scene/colors.cpp scene/csv_header.cpp
          scene/csv_number.cpp scene/csv_particles.cpp scene/csv_rows.cpp scene/diagnostics.cpp
          scene/encoding.cpp scene/file_context.cpp scene/json_reader.cpp scene/load_files.cpp
          scene/load_scene.cpp scene/load_sprites.cpp scene/load_text.cpp scene/named_file.cpp
          scene/settings.cpp scene/shorthand.cpp scene/source_text.cpp scene/toml_reader.cpp
          scene/toml_screen.cpp scene/tree.cpp scene/values.cpp
          image/atlas.cpp image/atlas_json.cpp image/atlas_xml.cpp image/decode.cpp
          image/frame_choice.cpp image/image_budget.cpp image/jpeg_decoder.cpp
          image/png_decoder.cpp image/smoke.cpp image/textures.cpp
          text/default_font.cpp text/font.cpp text/runs.cpp text/typesetter.cpp
  USES base effect
  LIBRARIES tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json pugixml::pugixml PNG::PNG
            JPEG::JPEG PkgConfig::mote_text)

include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
mote_embed_font(text/default_font.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedScenes.cmake)
mote_embed_scenes(${PROJECT_SOURCE_DIR}/effects ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.inc)
target_include_directories(mote_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

include(output/sources.cmake)
