mote_module(USES base effect render/atlas files image platform LIBRARIES ${mote_output_libraries})
