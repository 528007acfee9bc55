mote_module(USES base effect)
mote_cold_code(mote_compile)
