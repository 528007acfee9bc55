mote_room(raster
  SOURCES bin_kernel.cpp film.cpp rasteriser.cpp tile_kernel.cpp
  USES base effect
  LIBRARIES mote_draw mote_highway)
