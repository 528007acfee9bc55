mote_module(USES base)

if(EMSCRIPTEN)
  # The builder catches its own faults. A program that uses it links with this flag too.
  set_source_files_properties(binding/builder.cpp binding/diagnostics.cpp binding/failure.cpp
                              binding/given_images.cpp
                              binding/load_images.cpp binding/path_writer.cpp image/image_budget.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()
