mote_module(LIBRARIES mote_highway ${mote_core_libraries})
target_sources(mote_base PRIVATE ${mote_highway_objects})
target_compile_definitions(mote_base PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
# In a unit with other files, its global state would be copied into each shared library.
set_source_files_properties(host.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
