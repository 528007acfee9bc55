# The flags on which equal results rest. They hold for tests and benchmarks too.
function(mote_exact_math target)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -fno-math-errno)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -msimd128)
  endif()
endfunction()

function(mote_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                                           $<$<BOOL:${MOTE_WERROR}>:-Werror>)
endfunction()

# mote_uses(TARGET ROOM...) links rooms and shows their private headers. A target that only links
# mote_ROOM sees nothing but include/mote, so the compiler enforces who may use what.
function(mote_uses target)
  foreach(room IN LISTS ARGN)
    target_link_libraries(${target} PRIVATE mote_${room})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/${room})
  endforeach()
endfunction()

# mote_room(NAME SOURCES FILE... [USES ROOM...] [LIBRARIES TARGET...]) makes this folder the static
# library mote_NAME. Libraries.cmake gathers the rooms into the libraries that a game links.
function(mote_room name)
  cmake_parse_arguments(PARSE_ARGV 1 room "" "" "SOURCES;USES;LIBRARIES")
  add_library(mote_${name} STATIC ${room_SOURCES})
  target_compile_features(mote_${name} PUBLIC cxx_std_20)
  target_include_directories(mote_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include
                                          PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(mote_${name} PRIVATE ${room_LIBRARIES})
  mote_uses(mote_${name} ${room_USES})
  mote_exact_math(mote_${name})
  mote_warnings(mote_${name})
  if(MOTE_ALWAYS_OPTIMIZE)
    target_compile_options(mote_${name} PRIVATE
      "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O3;-DNDEBUG>")
  endif()
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND NOT EMSCRIPTEN)
    # Any room may end up in a shared library, and should be inlined there as in a program.
    set_target_properties(mote_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(mote_${name} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()
