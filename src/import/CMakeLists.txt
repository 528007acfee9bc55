mote_module(USES base effect image scene LIBRARIES mote_render_list ${mote_io_libraries} nlohmann_json::nlohmann_json)

# Importing is brief, so this saves the size and the time to build.
target_compile_options(mote_import PRIVATE $<$<CONFIG:Release>:-O1>)
