mote_room(effect
  SOURCES capacity.cpp effect_data.cpp outline.cpp schema.cpp sealed_effect.cpp validate.cpp
          wording.cpp work.cpp
          binding/binder.cpp binding/builder.cpp binding/colors.cpp binding/diagnostics.cpp
          binding/failure.cpp
          binding/file_context.cpp binding/given_images.cpp binding/load_images.cpp
          binding/path_writer.cpp binding/shorthand.cpp binding/tree.cpp binding/values.cpp
          image/image_budget.cpp image/smoke.cpp image/textures.cpp
  USES base)

if(EMSCRIPTEN)
  # The builder catches its own faults. A program that uses it links with this flag too.
  set_source_files_properties(binding/builder.cpp binding/diagnostics.cpp binding/failure.cpp
                              binding/given_images.cpp
                              binding/load_images.cpp binding/path_writer.cpp image/image_budget.cpp
                              PROPERTIES COMPILE_OPTIONS -fexceptions)
endif()
