mote_module(USES base)

if(EMSCRIPTEN)
  # The builder catches its own errors. A program that uses it links with this flag too.
  set_source_files_properties(binding/builder.cpp binding/diagnostics.cpp binding/catch_error.cpp
                              binding/builder_images.cpp
                              binding/load_images.cpp binding/path_writer.cpp image/image_budget.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
else()
  # Binding runs once per effect, so -O1 saves a third of the time to compile it.
  file(GLOB binding binding/*.cpp)
  list(FILTER binding EXCLUDE REGEX "(_images|/colors)\\.cpp$")  # they run per pixel or CSV row
  set_property(SOURCE ${binding} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endif()
