mote_module(USES base effect scene LIBRARIES ${mote_io_libraries} nlohmann_json::nlohmann_json)
