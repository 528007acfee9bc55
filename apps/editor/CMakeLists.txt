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

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_editor ${sources})
set_target_properties(mote_editor PROPERTIES OUTPUT_NAME mote-edit)
target_link_libraries(mote_editor PRIVATE mote::gl PkgConfig::editor ${CMAKE_DL_LIBS})
target_compile_definitions(mote_editor PRIVATE GL_GLEXT_PROTOTYPES)
mote_app(mote_editor USES edit bake encode platform image text compile effect base)
add_dependencies(mote_programs mote_editor)
