find_package(utf8cpp CONFIG REQUIRED)
mote_module(USES base effect LIBRARIES utf8cpp)
