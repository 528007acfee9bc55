mote_module(USES base effect compile interact LIBRARIES mote_highway)
