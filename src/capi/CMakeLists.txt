mote_module(USES base LIBRARIES mote::core mote::gl mote_render_cpu)

if(MOTE_BUILD_IO)
  target_link_libraries(mote_capi PRIVATE mote::io)
else()
  set_source_files_properties(scene.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
