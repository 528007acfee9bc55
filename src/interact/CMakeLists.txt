mote_module(USES base LIBRARIES mote_highway)
