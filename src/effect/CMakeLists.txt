mote_module(USES base)

if(EMSCRIPTEN)
  # The builder catches its own errors. A program that uses it links with this flag too.
  set_source_files_properties(binding/builder.cpp binding/diagnostics.cpp binding/catch_error.cpp
                              binding/builder_images.cpp
                              binding/load_images.cpp binding/path_writer.cpp image/image_budget.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()

# These run for each pixel, or for each row of a CSV file.
mote_cold_code(mote_effect EXCEPT binding/builder_images.cpp binding/colors.cpp image/smoke.cpp
                                  image/paint_gases.cpp image/paint_lights.cpp
                                  image/paint_objects.cpp image/paint_patterns.cpp
                                  image/paint_plants.cpp image/painting.cpp)
