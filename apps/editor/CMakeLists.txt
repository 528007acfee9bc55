# The command, and its editor if that can be built.
add_custom_target(mote_programs)
add_dependencies(mote_programs mote_cli)

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  # Dear ImGui changed its input and its backends in 1.87.
  pkg_check_modules(editor QUIET IMPORTED_TARGET imgui>=1.86 imgui<1.87 sdl2>=2.0.18 freetype2)
endif()
# ./dev reads this.
set(MOTE_EDITOR_NOTE "" CACHE INTERNAL "")
if(NOT editor_FOUND)
  set(MOTE_EDITOR_NOTE "The editor is left out: it needs SDL 2, FreeType and Dear ImGui 1.86, \
exactly, through pkg-config." CACHE INTERNAL "")
  message(STATUS "${MOTE_EDITOR_NOTE}")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_editor ${sources})
set_target_properties(mote_editor PROPERTIES OUTPUT_NAME mote-edit)
target_link_libraries(mote_editor PRIVATE mote::gl PkgConfig::editor ${CMAKE_DL_LIBS})
target_compile_definitions(mote_editor PRIVATE GL_GLEXT_PROTOTYPES SDL_MAIN_HANDLED)
mote_app(mote_editor USES edit bake encode platform image scene text compile effect base)
add_dependencies(mote_programs mote_editor)

if(WIN32)
  # It opens no console, but starts at main() all the same, which SDL's flags would rename.
  set_target_properties(mote_editor PROPERTIES WIN32_EXECUTABLE ON)
  target_link_options(mote_editor PRIVATE $<$<BOOL:${MSVC}>:/ENTRY:mainCRTStartup>)
  set_target_properties(PkgConfig::editor PROPERTIES INTERFACE_COMPILE_OPTIONS "")
  # OpenGL's header brings the macros of windows.h.
  set_source_files_properties(render_texture.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
