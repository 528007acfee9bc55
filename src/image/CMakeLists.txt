mote_module(USES base effect files LIBRARIES PNG::PNG JPEG::JPEG)
