# Defines mote_highway: Highway, with the set of targets that mote's kernels are built for.

add_library(mote_highway INTERFACE)

if(CMAKE_CROSSCOMPILING)
  # With a single target Highway is header-only, so the host's headers serve. They are reached
  # through a folder of their own, since the rest of the host's would clash with the toolchain's.
  find_path(MOTE_HIGHWAY_HEADERS hwy/highway.h PATHS /usr/include /usr/local/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(COPY ${MOTE_HIGHWAY_HEADERS}/hwy DESTINATION ${PROJECT_BINARY_DIR}/highway)
  target_include_directories(mote_highway SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/highway)
  target_compile_definitions(mote_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
else()
  find_package(hwy 1.0 CONFIG REQUIRED)
  target_link_libraries(mote_highway INTERFACE hwy::hwy)
endif()

# The kernels need vectors of a size known when compiling, which rules out SVE and RVV. SSSE3 and
# the AVX-512 extensions would cost build time and gain nothing.
target_compile_definitions(mote_highway INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
