mote_module(USES base effect)
