# The compiled parts of the npm package: mote.wasm under Emscripten, and natively the tool that
# prints the built-in scenes. scripts/build.ts puts them together.

file(GLOB_RECURSE glue CONFIGURE_DEPENDS glue/*.cpp)

if(NOT EMSCRIPTEN)
  find_package(nlohmann_json 3.11 CONFIG REQUIRED)
  add_executable(mote_built_ins EXCLUDE_FROM_ALL tools/built_ins.cpp)
  target_link_libraries(mote_built_ins PRIVATE nlohmann_json::nlohmann_json)
  mote_uses(mote_built_ins import effect base)
  mote_warnings(mote_built_ins)

  # Never built: it gives clang-tidy the compile commands of the glue.
  add_library(mote_web_glue OBJECT EXCLUDE_FROM_ALL ${glue})
  mote_uses(mote_web_glue capi scene render/gl render/list sim compile effect base)
  return()
endif()

# The scene reader, without the files that glue/reader/ replaces and those that only they call.
set(src ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE reader CONFIGURE_DEPENDS
     ${src}/files/*.cpp ${src}/image/*.cpp ${src}/scene/*.cpp ${src}/text/*layout.cpp
     ${src}/text/load_text.cpp)
list(FILTER reader EXCLUDE REGEX "/(disk|.*coder|xml_rows|parse_number|try_call)\\.cpp$")
list(FILTER reader EXCLUDE REGEX "/(.*_scenes?|decompile|earlier_versions|scene_file)\\.cpp$")

add_executable(mote_web ${glue} ${reader} ${src}/scene/read_scene.cpp)
set_target_properties(mote_web PROPERTIES OUTPUT_NAME mote SUFFIX .wasm)
mote_uses(mote_web capi render/gl render/list sim compile effect base)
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
  TOML_HEADER_ONLY=0 TOML_ENABLE_FORMATTERS=0 TOML_EXCEPTIONS=0
  TOML_FLOAT_CHARCONV=1 TOML_INT_CHARCONV=1 JSON_NO_IO)

# The module exports what the TypeScript declares.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/engine/exports.ts)
file(READ src/engine/exports.ts declarations)
string(REGEX MATCHALL "\n  (mote_[a-z_]+|web_[a-z_]+|malloc|free):" exports "${declarations}")
list(TRANSFORM exports REPLACE "\n  (.*):" "_\\1")
list(JOIN exports , exports)

target_link_options(mote_web PRIVATE
  -sEXPORTED_FUNCTIONS=${exports}
  --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sERROR_ON_UNDEFINED_SYMBOLS=0
  -sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=1MB
  -sGLOBAL_BASE=262144 # above every field's offset, so that scripts/split/ can tell addresses
  -sMALLOC=emmalloc LINKER:--wrap=strtod,--wrap=snprintf,--wrap=abort_message
  --profiling-funcs # scripts/split/ chooses functions by name, and then removes the names
  -Wl,-mllvm,-unroll-threshold=0 -Wl,-mllvm,-unroll-partial-threshold=0
  -Wl,-mllvm,-enable-merge-functions
  -sBINARYEN_EXTRA_PASSES=--traps-never-happen,--one-caller-inline-max-function-size=0,--converge)

# The preset optimises for size. These are the exceptions, file by file.
foreach(target mote_effect mote_compile mote_interact mote_sim mote_render_list mote_render_gl
               mote_base mote_render_atlas mote_render_common mote_capi mote_web)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    # scripts/split/ can only move whole functions, so only those declared inline are inlined.
    set(options -finline-hint-functions)
    if(source MATCHES "/quad_kernel\\.cpp$")
      list(APPEND options -O2)
    elseif(source MATCHES "_kernel\\.cpp$")
      list(APPEND options -Os)
    elseif(source MATCHES "/glue/runtime\\.cpp$")
      # Every browser with SIMD has these. The linker then uses them for the whole module.
      list(APPEND options -mbulk-memory -mnontrapping-fptoint -msign-ext)
    endif()
    # Only the reader throws, and glue/reader/errors.cpp catches for it.
    if(NOT target STREQUAL "mote_web")
      list(APPEND options -fno-exceptions)
    endif()
    set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS ${options})
  endforeach()
endforeach()
