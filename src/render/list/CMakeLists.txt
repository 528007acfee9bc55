mote_module(USES base effect interact sim render/atlas LIBRARIES mote_highway)
