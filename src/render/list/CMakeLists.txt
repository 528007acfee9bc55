mote_module(USES base effect compile interact sim render/atlas render/common LIBRARIES mote_highway)
