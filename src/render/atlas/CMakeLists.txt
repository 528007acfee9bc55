mote_module(USES base effect LIBRARIES mote_stb)
