# The extension module of the Python package. pyproject.toml builds it.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
             OPTIONAL_COMPONENTS Development.SABIModule)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(mote_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(mote_python PROPERTIES OUTPUT_NAME _native)
target_link_libraries(mote_python PRIVATE mote::c)
mote_warnings(mote_python)
mote_unity_build(mote_python)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(mote_python PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)
endif()
install(TARGETS mote_python LIBRARY DESTINATION mote COMPONENT python)
