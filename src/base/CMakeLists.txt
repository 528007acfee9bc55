mote_room(base
  SOURCES dispatch.cpp rect_packer.cpp thread_pool.cpp version.cpp
  LIBRARIES mote_highway)
target_compile_definitions(mote_base PRIVATE MOTE_VERSION="${PROJECT_VERSION}")

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
  target_link_libraries(mote_base PRIVATE Threads::Threads)
endif()
