mote_module(USES base effect render/common LIBRARIES mote_render_list mote_highway)
