# The standard headers take longer to parse than most of our files take to compile, so they are
# precompiled once for all modules. Only GCC can share one such header between targets whose flags
# differ, and a game that builds mote as a part of itself chooses its own flags.

set(mote_standard_headers
    <algorithm> <array> <atomic> <bit> <charconv> <chrono> <cmath> <cstdint> <cstring> <filesystem>
    <functional> <limits> <map> <memory> <numbers> <optional> <set> <span> <stdexcept> <string>
    <string_view> <tuple> <utility> <variant> <vector>)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  list(APPEND mote_standard_headers <immintrin.h>)
endif()

set(mote_precompiles OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CROSSCOMPILING
   AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(mote_precompiles ON)
  file(CONFIGURE OUTPUT precompiled.cpp CONTENT "extern int mote_precompiled;\n")
  add_library(mote_precompiled OBJECT ${PROJECT_BINARY_DIR}/precompiled.cpp)
  target_precompile_headers(mote_precompiled PRIVATE ${mote_standard_headers})
  mote_exact_math(mote_precompiled)
  mote_warnings(mote_precompiled)
  mote_position_independent(mote_precompiled)
  set_target_properties(mote_precompiled PROPERTIES CXX_VISIBILITY_PRESET hidden
                                                    VISIBILITY_INLINES_HIDDEN ON)
endif()

function(mote_precompile_headers target)
  if(NOT mote_precompiles)
    return()
  endif()
  target_precompile_headers(${target} REUSE_FROM mote_precompiled)
  # The header fits only code that is compiled like a module, which programs are not by default.
  target_compile_options(${target} PRIVATE -fPIC -fvisibility=hidden)
endfunction()
