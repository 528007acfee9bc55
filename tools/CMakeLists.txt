# The scene reference and the JSON Schema are made from the schema's tables, and committed.
# `cmake --build build --target mote_update_reference` writes them again.
find_package(nlohmann_json 3.11 CONFIG REQUIRED)

add_executable(mote_reference defaults.cpp json_schema.cpp markdown.cpp mote_reference.cpp)
target_link_libraries(mote_reference PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(mote_reference PRIVATE
  MOTE_REFERENCE_TEMPLATE="${CMAKE_CURRENT_SOURCE_DIR}/scene-reference.in.md")
mote_uses(mote_reference effect)
mote_warnings(mote_reference)

set(markdown_file ${PROJECT_SOURCE_DIR}/docs/scene-reference.md)
set(json_file ${PROJECT_SOURCE_DIR}/docs/scene.schema.json)
add_custom_target(mote_update_reference
  COMMAND mote_reference markdown > ${markdown_file}
  COMMAND mote_reference json > ${json_file}
  VERBATIM)

if(MOTE_BUILD_TESTS)
  enable_testing()
  foreach(form markdown json)
    add_test(NAME Reference.${form}_is_current
      COMMAND sh -c [["$0" $1 | diff -u "$2" - || ! echo "Build the target mote_update_reference."]]
              $<TARGET_FILE:mote_reference> ${form} ${${form}_file})
  endforeach()
endif()
