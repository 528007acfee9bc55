mote_room(c
  SOURCES c_draw.cpp c_effect.cpp c_world.cpp
  LIBRARIES mote::core mote::gl)

if(MOTE_BUILD_IO)
  target_sources(mote_c PRIVATE c_scene.cpp)
  target_link_libraries(mote_c PRIVATE mote::io)
endif()
