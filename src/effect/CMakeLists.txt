mote_module(USES base)

if(EMSCRIPTEN)
  # The scene reader catches its errors through these. A program that uses it links with this flag.
  set_source_files_properties(binding/diagnostics.cpp binding/catch_error.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()

# These run for each pixel, or for each row of a CSV file.
mote_cold_code(mote_effect EXCEPT binding/builder_images.cpp binding/colors.cpp image/smoke.cpp
                                  image/paint_gases.cpp image/paint_lights.cpp
                                  image/paint_objects.cpp image/paint_patterns.cpp
                                  image/paint_plants.cpp image/painting.cpp motefx/checksum.cpp
                                  motefx/images.cpp)
# At that level, g++ 12 takes the padding of a curve's stops for an uninitialised value.
target_compile_options(mote_effect PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
