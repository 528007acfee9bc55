find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)

# A library, since the editor shares the grammar and the bake.
add_library(mote_commands STATIC
  arguments.cpp atlas.cpp bake.cpp catalogue.cpp check.cpp console.cpp destination.cpp edit.cpp
  farm.cpp import.cpp interruption.cpp job_list.cpp progress.cpp records.cpp render.cpp scene_source.cpp
  simulate.cpp stage.cpp take.cpp work_folder.cpp)
target_include_directories(mote_commands PUBLIC ..)
target_link_libraries(mote_commands PUBLIC mote::output mote::raster
                                    PRIVATE CLI11::CLI11 fmt::fmt PNG::PNG)
mote_exact_math(mote_commands)
mote_warnings(mote_commands)

add_executable(mote_cli main.cpp)
set_target_properties(mote_cli PROPERTIES OUTPUT_NAME mote)
target_link_libraries(mote_cli PRIVATE mote_commands)
mote_warnings(mote_cli)
