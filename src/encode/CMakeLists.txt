mote_module(USES base effect render/atlas files image platform LIBRARIES ${mote_output_libraries})
if(GIF::GIF IN_LIST mote_output_libraries)
  set_source_files_properties(gif_lzw.cpp PROPERTIES COMPILE_DEFINITIONS MOTE_USE_GIFLIB)
endif()
