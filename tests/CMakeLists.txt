# The fingerprint needs the core alone, so it is built for every platform.
add_executable(mote_fingerprint fingerprint.cpp support/random_effect.cpp)
target_include_directories(mote_fingerprint PRIVATE .)
target_link_libraries(mote_fingerprint PRIVATE mote_raster mote::core)
mote_uses(mote_fingerprint effect)
mote_exact_math(mote_fingerprint)
if(EMSCRIPTEN)
  target_link_options(mote_fingerprint PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH)
endif()
if(NOT MOTE_BUILD_CLI)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(compat|editor|gl|trials)/[^/]*$")
add_executable(mote_tests ${sources})
target_include_directories(mote_tests PRIVATE .)
target_link_libraries(mote_tests PRIVATE GTest::gtest_main GTest::gmock rapidcheck PNG::PNG ZLIB::ZLIB
                                         nlohmann_json::nlohmann_json PkgConfig::webpdemux
                                         mote_highway mote_output mote::c)
mote_uses(mote_tests io raster draw sim pairs effect base)
mote_exact_math(mote_tests)
target_compile_options(mote_tests PRIVATE -O1)  # halves the time that they take to build
target_compile_definitions(mote_tests PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              MOTE_BINARY="$<TARGET_FILE:mote_cli>")
add_dependencies(mote_tests mote_cli)

# Only the readers guide the fuzzer, so that the kernels keep their speed. Without the sanitizers
# this is an object that is never linked, which lets the linter see it.
if(MOTE_BUILD_FUZZ)
  add_executable(mote_fuzz fuzz/libfuzzer/main.cpp fuzz/targets.cpp support/random_effect.cpp)
  target_link_options(mote_fuzz PRIVATE -fsanitize=fuzzer)
  target_compile_options(mote_effect PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(mote_io PRIVATE -fsanitize=fuzzer-no-link)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/sim/snapshot.cpp TARGET_DIRECTORY mote_sim
                              PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
else()
  add_library(mote_fuzz OBJECT EXCLUDE_FROM_ALL fuzz/libfuzzer/main.cpp)
endif()
target_include_directories(mote_fuzz PRIVATE .)
target_link_libraries(mote_fuzz PRIVATE mote_highway)
target_compile_definitions(mote_fuzz PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
mote_uses(mote_fuzz io draw sim pairs effect base)

include(GoogleTest)
gtest_discover_tests(mote_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

add_subdirectory(compat)
add_subdirectory(editor)
add_subdirectory(gl)
add_subdirectory(trials)
