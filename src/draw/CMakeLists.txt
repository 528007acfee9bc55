mote_room(draw SOURCES draw_list.cpp quad_kernel.cpp USES base effect sim LIBRARIES mote_highway)
