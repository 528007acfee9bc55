mote_room(gl
  SOURCES api.cpp
  LIBRARIES mote_draw)
