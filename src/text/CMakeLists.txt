mote_module(USES base effect LIBRARIES ${mote_io_libraries})

include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
mote_embed_font(default_font.cpp)
