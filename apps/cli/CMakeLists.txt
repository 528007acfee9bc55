find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

add_executable(mote_cli
  arguments.cpp atlas.cpp catalogue.cpp check.cpp console.cpp destination.cpp interruption.cpp
  main.cpp progress.cpp records.cpp render.cpp scene_source.cpp simulate.cpp stage.cpp)
set_target_properties(mote_cli PROPERTIES OUTPUT_NAME mote)
target_link_libraries(mote_cli PRIVATE mote::output mote::raster CLI11::CLI11 fmt::fmt)
mote_exact_math(mote_cli)
mote_warnings(mote_cli)
