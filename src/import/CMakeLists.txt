mote_module(USES base effect files image text scene
            LIBRARIES mote_render_list pugixml::pugixml TIFF::TIFF ZLIB::ZLIB
                      PkgConfig::mote_base64)
mote_cold_code(mote_import)
