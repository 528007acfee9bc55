mote_room(raster
  SOURCES bin_kernel.cpp film.cpp rasteriser.cpp ribbon_kernel.cpp sprite_kernel.cpp tile_kernel.cpp
  USES base effect
  LIBRARIES mote_draw mote_highway)
