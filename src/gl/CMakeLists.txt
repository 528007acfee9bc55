mote_room(gl
  SOURCES api.cpp borrowed_state.cpp painter.cpp plates.cpp program.cpp renderer.cpp
  LIBRARIES mote_draw)
