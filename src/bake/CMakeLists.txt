# playback.cpp needs only the core. The web module compiles it without the rest.
mote_module(USES base effect sim render/common render/list render/cpu files image platform encode
            LIBRARIES fmt::fmt PNG::PNG)
mote_cold_code(mote_bake EXCEPT best_moment.cpp frame_average.cpp)
