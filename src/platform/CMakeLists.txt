mote_module()
mote_cold_code(mote_platform)
