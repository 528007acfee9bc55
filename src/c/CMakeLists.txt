mote_room(c
  SOURCES c_effect.cpp
  LIBRARIES mote::core)
