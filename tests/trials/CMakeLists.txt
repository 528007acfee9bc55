# Too slow for every run, and so not known to CTest: `./dev test soak limits`.
add_executable(mote_trials EXCLUDE_FROM_ALL limits_test.cpp soak_test.cpp)
target_include_directories(mote_trials PRIVATE ..)
target_link_libraries(mote_trials PRIVATE GTest::gtest_main GTest::gmock mote_highway)
mote_uses(mote_trials io raster draw sim pairs effect base)
mote_exact_math(mote_trials)
target_compile_options(mote_trials PRIVATE -O1)
target_compile_definitions(mote_trials PRIVATE MOTE_BINARY="$<TARGET_FILE:mote_cli>")
add_dependencies(mote_trials mote_cli)
