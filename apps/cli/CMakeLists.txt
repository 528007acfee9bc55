find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(mote_cli ${sources})
set_target_properties(mote_cli PROPERTIES OUTPUT_NAME mote)
target_link_libraries(mote_cli PRIVATE CLI11::CLI11 fmt::fmt)
mote_app(mote_cli USES bake encode platform scene effect base HEADERS_OF edit)
mote_precompile_headers(mote_cli)

# Parsing takes no time to run, but optimising CLI11 takes long to build.
if(NOT MSVC)
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0
                                                       SKIP_PRECOMPILE_HEADERS ON)
endif()

# On Windows the C runtime expands wildcards, since no shell does.
if(MSVC)
  target_link_options(mote_cli PRIVATE setargv.obj)
elseif(WIN32)
  target_link_options(mote_cli PRIVATE -l:CRT_glob.o)
endif()
