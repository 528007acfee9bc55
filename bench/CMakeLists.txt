find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

find_package(box2d REQUIRED)

add_executable(mote_bench bodies.cpp box2d_gas.cpp box2d_pile.cpp chart.cpp compiled.cpp discs.cpp
                          effects.cpp fountain.cpp game_frame.cpp game_parts.cpp limit.cpp main.cpp
                          matter.cpp plain_loop.cpp processes.cpp suite.cpp sizes.cpp sprites.cpp)
target_compile_definitions(mote_bench PRIVATE MOTE_BENCH_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(mote_bench PRIVATE .)
target_link_libraries(mote_bench PRIVATE benchmark::benchmark fmt::fmt PkgConfig::cairo
                                         box2d::box2d mote_highway)
mote_uses(mote_bench import scene render/cpu render/list sim effect base)
mote_warnings(mote_bench)

# The peer is defined as ordinary code at the usual setting of a game's release build.
set_source_files_properties(plain_loop.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_executable(mote_bench_frame EXCLUDE_FROM_ALL bindings/frame.cpp)
target_link_libraries(mote_bench_frame PRIVATE mote::scene)
mote_warnings(mote_bench_frame)

pkg_check_modules(gl REQUIRED IMPORTED_TARGET egl gl)
add_executable(mote_bench_gl EXCLUDE_FROM_ALL gl.cpp)
target_link_libraries(mote_bench_gl PRIVATE mote::io mote::raster mote::gl fmt::fmt PkgConfig::gl)
mote_warnings(mote_bench_gl)
