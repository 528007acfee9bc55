mote_module(USES base effect files LIBRARIES PkgConfig::mote_text)

include(${PROJECT_SOURCE_DIR}/cmake/DefaultFont.cmake)
mote_embed_font(default_font.cpp)
