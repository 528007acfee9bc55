find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)

add_executable(mote_bench discs.cpp fountain.cpp limit.cpp main.cpp plain_loop.cpp race.cpp
                          sprites.cpp)
target_include_directories(mote_bench PRIVATE .)
target_link_libraries(mote_bench PRIVATE benchmark::benchmark fmt::fmt PkgConfig::cairo mote_highway)
mote_uses(mote_bench io raster draw sim effect base)
mote_warnings(mote_bench)

# The peer is defined as ordinary code at the usual setting of a game's release build.
set_source_files_properties(plain_loop.cpp PROPERTIES COMPILE_OPTIONS -O2)
