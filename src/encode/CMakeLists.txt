mote_module(USES base effect render/atlas files image LIBRARIES ${mote_output_libraries})
