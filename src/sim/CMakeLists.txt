mote_module(USES base effect interact LIBRARIES mote_highway)
