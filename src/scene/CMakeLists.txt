find_package(FastFloat CONFIG REQUIRED)
mote_module(USES base effect files image
            LIBRARIES tomlplusplus::tomlplusplus pugixml::pugixml nlohmann_json::nlohmann_json
                      FastFloat::fast_float)

include(${PROJECT_SOURCE_DIR}/cmake/EmbedScenes.cmake)
mote_embed_scenes(${PROJECT_SOURCE_DIR}/effects ${CMAKE_CURRENT_BINARY_DIR}/built_in_scenes.inc)
mote_embed_earlier_versions(${PROJECT_SOURCE_DIR}/effects 0.1
                            ${CMAKE_CURRENT_BINARY_DIR}/earlier_versions.inc)
target_include_directories(mote_scene PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# Scenes are short, but CSV files can be large.
mote_cold_code(mote_scene EXCEPT parse_number.cpp text_file.cpp csv/number.cpp csv/particles.cpp
                                 csv/rows.cpp)
