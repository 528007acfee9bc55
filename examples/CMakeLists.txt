# The examples, and the snippets of docs/embedding.md. They are built with the tests; check.sh runs
# them.
enable_language(C)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

add_custom_target(mote_examples)
add_dependencies(mote_tests mote_examples)

# The LÖVE game is a folder: its scripts, the effects, the header and a shared library.
set(love ${CMAKE_CURRENT_BINARY_DIR}/love)
file(GLOB scripts CONFIGURE_DEPENDS love/*.lua)
add_library(mote_love_library MODULE $<TARGET_OBJECTS:mote_capi>)
target_link_libraries(mote_love_library PRIVATE mote_capi)
set_target_properties(mote_love_library PROPERTIES OUTPUT_NAME mote-c LINKER_LANGUAGE CXX
                                                   LIBRARY_OUTPUT_DIRECTORY ${love})
add_custom_target(mote_example_love
  COMMAND ${CMAKE_COMMAND} -E copy ${scripts} ${PROJECT_SOURCE_DIR}/include/mote/mote.h ${love}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/effects ${love}/effects
  DEPENDS mote_love_library VERBATIM)
add_dependencies(mote_examples mote_example_love)

find_package(SDL2 CONFIG REQUIRED)
find_package(OpenGL REQUIRED)

function(mote_example name)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${example_SOURCES})
  target_link_libraries(${name} PRIVATE ${example_LIBRARIES} SDL2::SDL2 OpenGL::GL)
  mote_warnings(${name})
  add_dependencies(mote_examples ${name})
endfunction()

mote_example(mote_example_game SOURCES sdl2/game.cpp sdl2/level.cpp sdl2/main.cpp
                               LIBRARIES mote::core mote::io mote::gl)
target_compile_definitions(mote_example_game PRIVATE EFFECTS="${CMAKE_CURRENT_SOURCE_DIR}/effects/")

mote_example(mote_example_c SOURCES c/fountain.c LIBRARIES mote::c)

include(Snippets.cmake)
mote_extract_snippets(${PROJECT_SOURCE_DIR}/docs/embedding.md cpp snippets.cpp)
mote_extract_snippets(${PROJECT_SOURCE_DIR}/docs/embedding.md c snippets.c)
mote_example(mote_snippets SOURCES snippets.cpp snippets.c
                           LIBRARIES mote::core mote::io mote::gl mote::c)
