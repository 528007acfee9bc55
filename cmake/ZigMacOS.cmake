# The toolchain file for macOS on Arm, with zig from MOTE_ZIG, a folder that ./dev fills. zig brings
# libc++ and the system's headers, so it needs no SDK.

set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MOTE_ZIG)
set(CMAKE_C_COMPILER ${MOTE_ZIG}/zig-cc)
set(CMAKE_CXX_COMPILER ${MOTE_ZIG}/zig-c++)
set(CMAKE_AR ${MOTE_ZIG}/zig-ar CACHE FILEPATH "")
set(CMAKE_RANLIB ${MOTE_ZIG}/zig-ranlib CACHE FILEPATH "")
set(CMAKE_INSTALL_NAME_TOOL false CACHE FILEPATH "Nothing is installed")

# These make libc++ as strict as MSVC's library: its iterators are not pointers, and its headers
# include no more than they must.
set(CMAKE_CXX_FLAGS_INIT "-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY \
-D_LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW -D_LIBCPP_REMOVE_TRANSITIVE_INCLUDES")
