mote_room(draw
  SOURCES atlas_builder.cpp cull_kernel.cpp draw_list.cpp figure_sheet.cpp link_kernel.cpp links.cpp
          mesh_builder.cpp overlays.cpp quad_kernel.cpp ribbon_kernel.cpp
  USES base effect pairs sim
  LIBRARIES mote_highway)
