mote_module(USES base effect interact sim render/atlas render/common LIBRARIES mote_highway)
