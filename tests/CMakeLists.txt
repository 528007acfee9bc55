# The fingerprint needs the core alone, so it is built for every platform.
add_executable(mote_fingerprint fingerprint.cpp support/random_drivers.cpp support/random_edit.cpp
  support/random_effect.cpp support/random_looks.cpp)
target_include_directories(mote_fingerprint PRIVATE .)
mote_uses(mote_fingerprint render/cpu render/list effect)
mote_exact_math(mote_fingerprint)
mote_unity_build(mote_fingerprint)
if(EMSCRIPTEN)
  target_link_options(mote_fingerprint PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH)
endif()
if(WIN32 AND MOTE_BUILD_OUTPUT)
  add_subdirectory(platform/windows)
endif()
if(NOT MOTE_BUILD_CLI OR WIN32)  # the other tests need a POSIX system
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
include(GoogleTest)

add_custom_target(mote_tests)  # builds every test that CTest runs

function(mote_test_options target)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${target} PRIVATE GTest::gmock rapidcheck PNG::PNG ZLIB::ZLIB
                        nlohmann_json::nlohmann_json PkgConfig::webpdemux mote_highway)
  mote_uses(${target} import scene render/cpu render/list sim effect base)
  mote_exact_math(${target})
  target_compile_options(${target} PRIVATE -O1)  # halves the time that they take to build
  # At that level, g++ 12 sees overflows in the concatenation of strings that are not there.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow;-Wno-stringop-overread>")
  if(NOT target STREQUAL "mote_test_support" AND mote_precompiles)
    target_precompile_headers(${target} REUSE_FROM mote_test_support)
  endif()
  target_compile_definitions(${target} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               MOTE_BINARY="$<TARGET_FILE:mote_cli>")
endfunction()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(mote_test_support STATIC ${support_sources})
mote_test_options(mote_test_support)
mote_unity_build(mote_test_support)
if(mote_precompiles)
  target_precompile_headers(mote_test_support PRIVATE ${mote_standard_headers} <gmock/gmock.h>
                                                      <gtest/gtest.h> <rapidcheck.h>)
endif()

# mote_test_program(FOLDER [LIBRARY...]) builds the sources of tests/FOLDER as the program
# mote_FOLDER_tests, with underscores for slashes, and sets `program` to that name.
function(mote_test_program folder)
  string(REPLACE / _ target mote_${folder}_tests)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE GTest::gtest_main mote_test_support ${ARGN})
  mote_test_options(${target})
  mote_unity_build(${target})
  set(program ${target} PARENT_SCOPE)
endfunction()

# The same, for a program whose tests CTest runs one by one.
macro(mote_test folder)
  mote_test_program(${folder} ${ARGN})
  add_dependencies(mote_tests ${program})
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endmacro()

# The same, for tests that run the mote command.
macro(mote_command_test folder)
  mote_test(${folder} ${ARGN})
  add_dependencies(${program} mote_cli)
endmacro()

mote_test(base)
mote_test(effect)
mote_test(compile)
mote_test(interact)
mote_test(sim)
mote_test(render/atlas)
mote_test(render/common)
mote_test(render/list)
mote_test(render/cpu)
add_subdirectory(render/gl)

mote_test(image)
mote_test(text)
mote_test(scene)
mote_command_test(import)
mote_test(capi mote_capi)

mote_test(platform mote_platform)
mote_test(encode mote_encode)
mote_test(bake mote_bake)
mote_test(edit mote_edit mote_encode)
mote_command_test(cli)
if(TARGET mote_editor)
  mote_command_test(editor)
  add_dependencies(mote_editor_tests mote_editor)
endif()

add_subdirectory(compat)
add_subdirectory(fuzz)

# Too slow for every run, and so not known to CTest: `./dev test soak limits`.
mote_test_program(slow)
set_target_properties(mote_slow_tests PROPERTIES EXCLUDE_FROM_ALL ON)
add_dependencies(mote_slow_tests mote_cli)
