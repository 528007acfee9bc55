mote_room(raster
  SOURCES bin_kernel.cpp film.cpp rasteriser.cpp sprite_kernel.cpp strip_kernel.cpp tile_kernel.cpp
  USES base effect
  LIBRARIES mote_draw mote_highway)
