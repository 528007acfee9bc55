mote_room(pairs
  SOURCES contacts.cpp gravity.cpp gravity_kernel.cpp grid.cpp grid_kernel.cpp key_sort.cpp
          springs.cpp tree.cpp
  USES base
  LIBRARIES mote_highway)
