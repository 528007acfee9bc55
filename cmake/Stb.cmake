# Defines mote_stb, which gives the header stb_rect_pack.h.

set(MOTE_STB_REPOSITORY https://github.com/nothings/stb.git
    CACHE STRING "Where stb is fetched from if the system has none")
set(MOTE_STB_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55
    CACHE STRING "The commit of stb that is fetched")

# The host's header serves a cross build too.
find_path(MOTE_STB_HEADERS stb_rect_pack.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb
          NO_CMAKE_FIND_ROOT_PATH)
if(MOTE_STB_HEADERS)
  set(mote_stb_headers ${MOTE_STB_HEADERS})
else()
  include(FetchContent)
  FetchContent_Declare(mote_stb GIT_REPOSITORY ${MOTE_STB_REPOSITORY} GIT_TAG ${MOTE_STB_TAG})
  FetchContent_MakeAvailable(mote_stb)
  set(mote_stb_headers ${mote_stb_SOURCE_DIR})
endif()

# The copy keeps the host's other headers, which would clash with a cross compiler's, off the path.
configure_file(${mote_stb_headers}/stb_rect_pack.h ${PROJECT_BINARY_DIR}/stb/stb_rect_pack.h COPYONLY)
add_library(mote_stb INTERFACE)
target_include_directories(mote_stb SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/stb)
