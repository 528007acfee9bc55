# The flags on which equal results rest. They hold for tests and benchmarks too.
function(mote_exact_math target)
  target_compile_options(${target} PRIVATE ${mote_language_flags} ${mote_math_flags})
  if(EMSCRIPTEN)
    # When LLVM 14 joins scalars into a WebAssembly vector, it may move the load of one past a store
    # to the same address. The kernels are vectorised by hand, and lose nothing.
    target_compile_options(${target} PRIVATE -msimd128 -fno-slp-vectorize)
    target_link_options(${target} PUBLIC -Wl,-mllvm,-vectorize-slp=false)
  endif()
endfunction()

function(mote_warnings target)
  target_compile_options(${target} PRIVATE ${mote_warning_flags})
endfunction()

# Any module may end up in a shared library, and should be inlined there as in a program.
function(mote_position_independent target)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# mote_cold_code(TARGET [EXCEPT SOURCE...]) compiles a target with -O1. That shortens the build of
# code that runs once per file or per click.
function(mote_cold_code target)
  cmake_parse_arguments(PARSE_ARGV 1 cold "" "" EXCEPT)
  if(EMSCRIPTEN OR MSVC)
    return()  # the one's preset optimises for size, and the other has no such level
  endif()
  if(CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[01gsz]")
    target_compile_options(${target} PRIVATE -O1)
    set_property(SOURCE ${cold_EXCEPT} APPEND PROPERTY COMPILE_OPTIONS -O3)
  endif()
endfunction()

# mote_uses(TARGET MODULE...) links modules, named by their folders in src/, and puts src/ on the
# include path.
function(mote_uses target)
  list(TRANSFORM ARGN REPLACE / _ OUTPUT_VARIABLE modules)
  list(TRANSFORM modules PREPEND mote_)
  target_link_libraries(${target} PRIVATE ${modules})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Stops with an error if a file of this folder includes a private header from outside `allowed`.
function(mote_check_includes allowed)
  list(JOIN allowed "|" pattern)
  file(GLOB_RECURSE files *.cpp *.hpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \".*\\.hpp\"")
    list(FILTER includes EXCLUDE REGEX "^#include \"(mote|${pattern})/")
    if(includes)
      message(SEND_ERROR "${file} may include only mote|${pattern}, but has: ${includes}")
    endif()
  endforeach()
endfunction()

# mote_module([USES MODULE...] [LIBRARIES TARGET...]) builds the sources under this folder as a
# static library: src/render/cpu becomes mote_render_cpu. It may include the private headers of the
# modules in USES and no others. Libraries.cmake gathers modules into the libraries that games link.
function(mote_module)
  cmake_parse_arguments(PARSE_ARGV 0 module "" "" "USES;LIBRARIES")
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  string(REPLACE / _ name ${folder})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(mote_${name} STATIC ${sources})
  target_compile_features(mote_${name} PUBLIC cxx_std_20)
  target_include_directories(mote_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(mote_${name} PRIVATE ${module_LIBRARIES})
  mote_uses(mote_${name} ${module_USES})
  if(MOTE_WERROR)
    mote_check_includes("${folder};${module_USES}")
  endif()
  mote_exact_math(mote_${name})
  mote_warnings(mote_${name})
  set_target_properties(mote_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                VISIBILITY_INLINES_HIDDEN ON)
  if(WIN32 AND BUILD_SHARED_LIBS)
    target_compile_definitions(mote_${name} PRIVATE MOTE_BUILDING_DLL)
  endif()
  if(MOTE_ALWAYS_OPTIMIZE)
    target_compile_options(mote_${name} PRIVATE
      "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:${mote_debug_speed_flags}>")
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
    # A game's --gc-sections then drops what it does not call.
    target_compile_options(mote_${name} PRIVATE -ffunction-sections -fdata-sections)
  endif()
  mote_position_independent(mote_${name})
  mote_precompile_headers(mote_${name})
  mote_unity_build(mote_${name})
endfunction()
