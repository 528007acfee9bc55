mote_module(USES base effect LIBRARIES mote_render_list mote_highway)
