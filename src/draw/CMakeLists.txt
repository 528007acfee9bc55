mote_room(draw
  SOURCES atlas_builder.cpp draw_list.cpp quad_kernel.cpp
  USES base effect sim
  LIBRARIES mote_highway)
