# The tests of src/platform/windows. Debian has GoogleTest for MinGW only as source.
find_path(MOTE_GOOGLETEST src/gtest-all.cc PATHS /usr/src/googletest/googletest
          NO_CMAKE_FIND_ROOT_PATH)
if(NOT MOTE_GOOGLETEST)
  return()
endif()

add_executable(mote_windows_tests EXCLUDE_FROM_ALL files_test.cpp process_test.cpp
               ${MOTE_GOOGLETEST}/src/gtest-all.cc)
target_include_directories(mote_windows_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(mote_windows_tests SYSTEM PRIVATE ${MOTE_GOOGLETEST}
                                                             ${MOTE_GOOGLETEST}/include)
target_compile_options(mote_windows_tests PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
mote_uses(mote_windows_tests platform)
mote_exact_math(mote_windows_tests)
