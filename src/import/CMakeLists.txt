mote_module(USES base effect files image text scene
            LIBRARIES mote_render_list pugixml::pugixml TIFF::TIFF ZLIB::ZLIB
                      PkgConfig::mote_base64)

# Importing is brief, so this saves the size and the time to build.
target_compile_options(mote_import PRIVATE $<$<CONFIG:Release>:-O1>)
