find_package(utf8cpp CONFIG REQUIRED)
mote_module(USES base effect
            LIBRARIES $<IF:$<TARGET_EXISTS:utf8cpp::utf8cpp>,utf8cpp::utf8cpp,utf8cpp>)  # since 4.0
