mote_module(USES base effect image scene LIBRARIES ${mote_output_libraries})
