# Defines mote_highway: Highway, with the set of targets that mote's kernels are built for. It sets
# mote_links_highway if that is the system's library, and mote_highway_objects if it is built here.

set(MOTE_HIGHWAY_REPOSITORY https://github.com/google/highway.git
    CACHE STRING "Where Highway is fetched from if the system has none")
set(MOTE_HIGHWAY_TAG 1.0.3 CACHE STRING "The version of Highway that is fetched")

set(MOTE_SIMD_TARGETS sse4 avx2 avx512
    CACHE STRING "The x86 instruction sets that are built beside the scalar fallback")

add_library(mote_highway INTERFACE)
set(mote_links_highway OFF)
set(mote_highway_objects "")

# Sets mote_highway_headers to the folder that holds hwy/.
macro(mote_fetch_highway)
  include(FetchContent)
  # The subfolder has no CMakeLists.txt, so Highway's targets and options stay out of the game's.
  FetchContent_Declare(mote_highway GIT_REPOSITORY ${MOTE_HIGHWAY_REPOSITORY}
                       GIT_TAG ${MOTE_HIGHWAY_TAG} GIT_SHALLOW ON SOURCE_SUBDIR hwy)
  FetchContent_MakeAvailable(mote_highway)
  set(mote_highway_headers ${mote_highway_SOURCE_DIR})
endmacro()

# A cross build has libraries of its own only under a root path.
if(NOT TARGET hwy::hwy AND NOT EMSCRIPTEN AND (CMAKE_FIND_ROOT_PATH OR NOT CMAKE_CROSSCOMPILING))
  find_package(hwy 1.0 CONFIG QUIET)
endif()

if(CMAKE_CROSSCOMPILING AND (EMSCRIPTEN OR NOT TARGET hwy::hwy))
  # With a single target Highway is header-only, so the host's headers serve. They are reached
  # through a folder of their own, since the rest of the host's would clash with the toolchain's.
  find_path(MOTE_HIGHWAY_HEADERS hwy/highway.h PATHS /usr/include /usr/local/include
            NO_CMAKE_FIND_ROOT_PATH)
  if(MOTE_HIGHWAY_HEADERS)
    set(mote_highway_headers ${PROJECT_BINARY_DIR}/highway)
    file(COPY ${MOTE_HIGHWAY_HEADERS}/hwy DESTINATION ${mote_highway_headers})
  else()
    mote_fetch_highway()
  endif()
  target_include_directories(mote_highway SYSTEM INTERFACE ${mote_highway_headers})
  target_compile_definitions(mote_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
  if(MINGW AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    target_compile_options(mote_highway INTERFACE -msse4.2)
    target_compile_definitions(mote_highway INTERFACE HWY_DISABLE_PCLMUL_AES)
  endif()
else()
  if(TARGET hwy::hwy)
    target_link_libraries(mote_highway INTERFACE hwy::hwy)
    set(mote_links_highway ON)
  else()
    mote_fetch_highway()
    # All that the kernels need of it is to be told what the processor has.
    file(GLOB mote_highway_sources ${mote_highway_headers}/hwy/*.cc)
    list(FILTER mote_highway_sources INCLUDE REGEX "/(abort|per_target|targets)\\.cc$")
    add_library(mote_highway_runtime OBJECT ${mote_highway_sources})
    set_target_properties(mote_highway_runtime PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(mote_highway_runtime PRIVATE mote_highway)
    target_include_directories(mote_highway SYSTEM INTERFACE ${mote_highway_headers})
    target_compile_definitions(mote_highway INTERFACE HWY_STATIC_DEFINE)
    set(mote_highway_objects $<TARGET_OBJECTS:mote_highway_runtime>)
  endif()
endif()

# Of the x86 targets, which are the low 15 bits, only these are built: the others would cost build
# time and gain nothing. Without SSE2 among them, the fallback is the scalar target in every version.
set(x86_targets "")
foreach(name IN LISTS MOTE_SIMD_TARGETS)
  if(name STREQUAL "sse4")
    list(APPEND x86_targets HWY_SSE4)
  elseif(name STREQUAL "avx2" AND mote_stack_fits_avx)
    list(APPEND x86_targets HWY_AVX2)
  elseif(name STREQUAL "avx512" AND NOT MINGW)  # where it has never been run
    list(APPEND x86_targets HWY_AVX3)
  elseif(NOT name MATCHES "^(avx2|avx512)$")
    message(FATAL_ERROR "MOTE_SIMD_TARGETS may list sse4, avx2 and avx512, but not ${name}")
  endif()
endforeach()
list(JOIN x86_targets "|" x86_targets)
if(x86_targets STREQUAL "")
  set(x86_targets 0)
endif()
# The kernels need vectors of a size known when compiling, which rules out SVE and RVV.
target_compile_definitions(mote_highway INTERFACE
  "HWY_DISABLED_TARGETS=((0x7FFF&~(${x86_targets}))|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
