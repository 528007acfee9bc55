mote_module(USES base)
