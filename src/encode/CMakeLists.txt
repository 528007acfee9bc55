mote_module(USES base effect render/atlas image scene LIBRARIES ${mote_output_libraries})
