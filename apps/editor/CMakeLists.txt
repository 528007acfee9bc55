# The model has no widgets, and is built and tested with no SDL, GL or display.
function(mote_editor_target target)
  mote_uses(${target} import scene effect)
  mote_warnings(${target})
  # The particles' work is done in the libraries, and this halves the time that it takes to build.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

file(GLOB model_sources CONFIGURE_DEPENDS model/*.cpp)
add_library(mote_editor_model STATIC ${model_sources})
target_include_directories(mote_editor_model PUBLIC ..)
target_link_libraries(mote_editor_model PUBLIC mote_commands)
mote_editor_target(mote_editor_model)

# The command, and its editor if that can be built.
add_custom_target(mote_programs)
add_dependencies(mote_programs mote_cli)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  # Dear ImGui changed its input and its backends in 1.87.
  pkg_check_modules(editor QUIET IMPORTED_TARGET imgui>=1.86 imgui<1.87 sdl2>=2.0.18 freetype2)
endif()
if(NOT editor_FOUND)
  message(STATUS "The editor is not built: it needs SDL 2 and Dear ImGui 1.86")
  return()
endif()

file(GLOB ui_sources CONFIGURE_DEPENDS ui/*.cpp)
add_executable(mote_edit main.cpp ${ui_sources})
set_target_properties(mote_edit PROPERTIES OUTPUT_NAME mote-edit)
target_link_libraries(mote_edit PRIVATE mote_editor_model mote::gl PkgConfig::editor
                                        ${CMAKE_DL_LIBS})
target_compile_definitions(mote_edit PRIVATE GL_GLEXT_PROTOTYPES)
mote_editor_target(mote_edit)
add_dependencies(mote_programs mote_edit)
