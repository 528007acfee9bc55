mote_room(draw
  SOURCES atlas_builder.cpp draw_list.cpp link_kernel.cpp links.cpp overlays.cpp quad_kernel.cpp
          ribbon_kernel.cpp
  USES base effect pairs sim
  LIBRARIES mote_highway)
