mote_test(fuzz)

# Only the readers guide the fuzzer, so that the kernels keep their speed. Without the sanitizers
# this is an object that is never linked, which lets the linter see it.
if(MOTE_BUILD_FUZZ)
  add_executable(mote_fuzz libfuzzer/main.cpp targets.cpp)
  target_link_options(mote_fuzz PRIVATE -fsanitize=fuzzer)
  foreach(module effect files image text scene import)
    target_compile_options(mote_${module} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
  file(GLOB snapshot_sources ${PROJECT_SOURCE_DIR}/src/sim/snapshot/*.cpp)
  set_source_files_properties(${snapshot_sources} TARGET_DIRECTORY mote_sim
                              PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
else()
  add_library(mote_fuzz OBJECT EXCLUDE_FROM_ALL libfuzzer/main.cpp)
endif()
target_link_libraries(mote_fuzz PRIVATE mote_test_support)
mote_test_options(mote_fuzz)
