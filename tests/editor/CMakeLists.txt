# A program of its own, since the editor's model is no part of the library.
add_executable(mote_editor_tests document_test.cpp player_test.cpp text_test.cpp)
target_include_directories(mote_editor_tests PRIVATE ..)
target_link_libraries(mote_editor_tests PRIVATE GTest::gtest_main mote_editor_model)
target_compile_options(mote_editor_tests PRIVATE -O0)  # their time goes to the libraries
target_compile_definitions(mote_editor_tests PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                     MOTE_BINARY="$<TARGET_FILE:mote_cli>")
mote_uses(mote_editor_tests io effect)
add_dependencies(mote_editor_tests mote_cli)
add_dependencies(mote_tests mote_editor_tests)

if(TARGET mote_edit)
  target_sources(mote_editor_tests PRIVATE window_test.cpp)
  add_dependencies(mote_editor_tests mote_edit)
endif()
gtest_discover_tests(mote_editor_tests DISCOVERY_MODE PRE_TEST)
