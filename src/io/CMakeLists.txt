find_package(nlohmann_json 3.11 CONFIG REQUIRED)

mote_room(io
  SOURCES scene/built_in_scenes.cpp scene/charset.cpp scene/csv_header.cpp scene/csv_number.cpp
          scene/csv_particles.cpp scene/csv_rows.cpp scene/disk.cpp scene/encoding.cpp
          scene/image_files.cpp scene/json_reader.cpp scene/load_files.cpp scene/load_scene.cpp
          scene/load_text.cpp scene/named_file.cpp scene/read_scene.cpp scene/settings.cpp
          scene/source_text.cpp scene/toml_reader.cpp scene/toml_screen.cpp
          image/atlas.cpp image/atlas_json.cpp image/atlas_xml.cpp image/decode.cpp
          image/frame_choice.cpp image/jpeg_decoder.cpp image/png_decoder.cpp image/xml_rows.cpp
          import/codecs.cpp import/curves.cpp import/designer.cpp import/framing.cpp
          import/godot.cpp import/godot_particles.cpp import/godot_resources.cpp
          import/godot_text.cpp import/importer.cpp import/keys.cpp import/libgdx.cpp
          import/libgdx_text.cpp import/particles_js.cpp import/pex.cpp import/pixi.cpp
          import/plist.cpp import/property_lists.cpp import/scene_writer.cpp import/sniffing.cpp
          import/textures.cpp
          text/default_font.cpp text/font.cpp text/runs.cpp text/typesetter.cpp
  USES base effect
  LIBRARIES mote_draw ${mote_io_libraries} nlohmann_json::nlohmann_json)

# Importing is brief, so this saves the size and the time to build.
file(GLOB importers import/*.cpp)
set_source_files_properties(${importers} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
mote_embed_font(text/default_font.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedScenes.cmake)
mote_embed_scenes(${PROJECT_SOURCE_DIR}/effects ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.inc)
target_include_directories(mote_io PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(MOTE_BUILD_OUTPUT)
  add_subdirectory(output)
endif()
