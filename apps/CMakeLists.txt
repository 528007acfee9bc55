# mote_app(TARGET USES MODULE... [HEADERS_OF MODULE...]) sets up a program in this folder. It may
# include its own headers and those of the modules named, and links those in USES.
function(mote_app target)
  cmake_parse_arguments(PARSE_ARGV 1 app "" "" "USES;HEADERS_OF")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/apps)
  # These come first, so that a shared build's programs use the shared libraries.
  target_link_libraries(${target} PRIVATE mote::output mote::raster)
  mote_uses(${target} ${app_USES})
  if(MOTE_WERROR)
    set(allowed ${folder} ${app_USES} ${app_HEADERS_OF})
    mote_check_includes("${allowed}")
  endif()
  mote_exact_math(${target})
  mote_warnings(${target})
  mote_cold_code(${target})
  mote_unity_build(${target})
  if(MSVC)
    target_sources(${target} PRIVATE ../windows.manifest)
  elseif(WIN32)
    target_link_libraries(${target} PRIVATE mote_manifest)
  endif()
endfunction()

if(WIN32 AND NOT MSVC)
  add_library(mote_manifest OBJECT windows.rc)
  set_source_files_properties(windows.rc PROPERTIES
                              OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows.manifest)
endif()

add_subdirectory(cli)
add_subdirectory(editor)
