# The compiled parts of the npm package: mote.wasm under Emscripten, and natively the tool that
# prints the built-in scenes. scripts/build.ts puts them together.

set(glue glue/exports.cpp glue/files.cpp glue/font.cpp glue/host.cpp glue/left_out.cpp
         glue/numbers.cpp glue/web_player.cpp ${PROJECT_SOURCE_DIR}/src/bake/playback.cpp
         glue/webgl.cpp)

if(NOT EMSCRIPTEN)
  find_package(nlohmann_json 3.11 CONFIG REQUIRED)
  add_executable(mote_built_ins EXCLUDE_FROM_ALL tools/built_ins.cpp)
  target_link_libraries(mote_built_ins PRIVATE nlohmann_json::nlohmann_json)
  mote_uses(mote_built_ins import effect base)
  mote_warnings(mote_built_ins)

  # Never built: it gives clang-tidy the compile commands of the glue.
  add_library(mote_web_glue OBJECT EXCLUDE_FROM_ALL ${glue})
  mote_uses(mote_web_glue scene render/gl render/list sim compile effect base)
  return()
endif()

# The scene reader, without the files that glue/ replaces.
set(reader
  files/files.cpp files/utf8.cpp image/atlas.cpp image/decode.cpp image/frame_selection.cpp
  scene/atlas/atlas_file.cpp scene/atlas/json_atlas.cpp scene/atlas/libgdx_atlas.cpp
  scene/atlas/xml_atlas.cpp scene/format_detection.cpp
  scene/csv/header.cpp scene/csv/number.cpp scene/csv/particles.cpp scene/csv/rows.cpp
  scene/image_files.cpp scene/json_reader.cpp scene/load_files.cpp scene/palette_file.cpp
  scene/read_scene.cpp scene/source_text.cpp scene/text_file.cpp scene/toml_precheck.cpp
  scene/toml_reader.cpp text/layout.cpp text/load_text.cpp)
list(TRANSFORM reader PREPEND ${PROJECT_SOURCE_DIR}/src/)

add_executable(mote_web ${glue} glue/toml.cpp ${reader})
set_target_properties(mote_web PROPERTIES OUTPUT_NAME mote SUFFIX .wasm)
mote_uses(mote_web render/gl render/list sim compile effect base)
mote_exact_math(mote_web)
mote_warnings(mote_web)

# Like Highway, the parsers are headers, which are reached through a folder of their own.
foreach(header toml++/toml.h nlohmann/json.hpp utf8cpp/utf8.h)
  cmake_path(GET header PARENT_PATH folder)
  find_path(MOTE_HEADERS_${folder} ${header} PATHS /usr/include /usr/local/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(COPY ${MOTE_HEADERS_${folder}}/${folder} DESTINATION parsers)
endforeach()
target_include_directories(mote_web SYSTEM PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/parsers ${CMAKE_CURRENT_BINARY_DIR}/parsers/utf8cpp)
target_compile_definitions(mote_web PRIVATE
  TOML_HEADER_ONLY=0 TOML_ENABLE_FORMATTERS=0 TOML_FLOAT_CHARCONV=1 TOML_INT_CHARCONV=1 JSON_NO_IO)

target_link_options(mote_web PRIVATE
  --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB
  -sGLOBAL_BASE=262144 # above every field's offset, so that scripts/move-strings.ts can tell addresses
  -sMALLOC=emmalloc LINKER:--wrap=strtod,--wrap=snprintf,--wrap=abort_message
  --profiling-funcs # scripts/split.ts chooses functions by name, and then removes the names
  -Wl,-mllvm,-unroll-threshold=0 -Wl,-mllvm,-unroll-partial-threshold=0
  -Wl,-mllvm,-enable-merge-functions
  -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--one-caller-inline-max-function-size=0,--converge)

# The preset optimises for size. These are the exceptions, file by file.
foreach(target mote_effect mote_compile mote_interact mote_sim mote_render_list mote_render_gl
               mote_web)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    set(options "")
    if(source MATCHES "/quad_kernel\\.cpp$")
      list(APPEND options -O2)
    elseif(source MATCHES "_kernel\\.cpp$")
      list(APPEND options -Os)
    elseif(source MATCHES "/host\\.cpp$")
      # Every browser with SIMD has these. The linker then uses them for the whole module.
      list(APPEND options -mbulk-memory -mnontrapping-fptoint -msign-ext)
    endif()
    # scripts/split.ts can only move whole functions, so those of cold code are kept apart.
    if(source MATCHES "/src/(effect|compile|scene|image|text|render|sim/(animate|world))/|/(driven_births|keyed_rate)\\.cpp$"
       AND NOT source MATCHES "_kernel\\.cpp$")
      list(APPEND options -fno-inline-functions)
    endif()
    # An exception passes through the files that catch none without running their destructors. That
    # keeps the module small, and what leaks goes with the scene's own memory.
    file(STRINGS ${source} catches REGEX "catch \\(const")
    if(catches)
      list(APPEND options -fwasm-exceptions)
    endif()
    set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS ${options})
  endforeach()
endforeach()
