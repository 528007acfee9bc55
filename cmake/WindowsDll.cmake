# mote_dll: mote-c.dll from a static MinGW build. Unlike that of a shared build, it holds all of its
# libraries, and exports the C API alone. mote-c.def lists the exports.

set(script ${PROJECT_BINARY_DIR}/c_exports.map)
file(CONFIGURE OUTPUT ${script} CONTENT "{ global: mote_*; local: *; };\n")
add_library(mote_dll SHARED EXCLUDE_FROM_ALL $<TARGET_OBJECTS:mote_capi>)
set_target_properties(mote_dll PROPERTIES OUTPUT_NAME mote-c PREFIX "" LINKER_LANGUAGE CXX)
target_link_libraries(mote_dll PRIVATE mote_capi)
target_link_options(mote_dll PRIVATE -s LINKER:--export-all-symbols,--exclude-libs,ALL
  LINKER:--version-script=${script} LINKER:--output-def,${PROJECT_BINARY_DIR}/mote-c.def)
