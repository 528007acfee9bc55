mote_room(base
  SOURCES dispatch.cpp rect_packer.cpp thread_pool.cpp version.cpp ${mote_highway_objects}
  LIBRARIES mote_highway ${mote_core_libraries})
target_compile_definitions(mote_base PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
