mote_module(USES base)

if(EMSCRIPTEN)
  # The builder catches its own errors. A program that uses it links with this flag too.
  set_source_files_properties(binding/builder.cpp binding/diagnostics.cpp binding/catch_error.cpp
                              binding/builder_images.cpp
                              binding/load_images.cpp binding/path_writer.cpp image/image_budget.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()

file(GLOB binding binding/*.cpp)
list(FILTER binding EXCLUDE REGEX "(_images|/colors)\\.cpp$")  # they run per pixel or CSV row
mote_cold_code(mote_effect ${binding} schema.cpp schema_tree.cpp validate.cpp)
