# The flags that are spelled differently by GCC and Clang, by MSVC, and by clang-cl.

if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "mote needs Visual Studio 2022 or later: older compilers fuse multiplications "
                      "with additions under /fp:precise, which changes results.")
endif()

if(MSVC)
  set(mote_language_flags /utf-8 /permissive- /bigobj /Zc:__cplusplus
                          -DNOMINMAX -D_CRT_SECURE_NO_WARNINGS)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # clang-cl contracts even under /fp:precise.
    set(mote_math_flags /clang:-fno-fast-math /clang:-ffp-contract=off /clang:-fno-math-errno)
  else()
    list(APPEND mote_language_flags /Zc:preprocessor)
    set(mote_math_flags /fp:precise)
  endif()
  set(mote_warning_flags /W3 $<$<BOOL:${MOTE_WERROR}>:/WX>)
  # MSVC refuses to optimise with the run-time checks of a debug build.
  set(mote_debug_speed_flags "")
else()
  set(mote_language_flags "")
  set(mote_math_flags -ffp-contract=off -fno-fast-math -fno-math-errno)
  set(mote_warning_flags -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         $<$<BOOL:${MOTE_WERROR}>:-Werror>)
  set(mote_debug_speed_flags -O3 -DNDEBUG)
endif()

# On Windows, GCC aligns the stack to 16 bytes, but spills AVX registers as if it were 32. This
# option of binutils 2.38 assembles aligned moves as unaligned ones, which are no slower.
set(mote_stack_fits_avx ON)
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag(-Wa,-muse-unaligned-vector-move MOTE_HAS_UNALIGNED_VECTOR_MOVE)
  list(APPEND mote_language_flags -Wa,-mbig-obj)
  if(MOTE_HAS_UNALIGNED_VECTOR_MOVE)
    list(APPEND mote_language_flags -Wa,-muse-unaligned-vector-move)
  else()
    set(mote_stack_fits_avx OFF)
  endif()
endif()

# On Windows, libstdc++ 12.2 writes a std::filesystem::path as UTF-8, but reads one in the C locale,
# so no name beyond ASCII survives. mote then compiles against a copy of the header that reads UTF-8.
if(MINGW)
  find_file(MOTE_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
if(MOTE_PATH_HEADER)
  file(READ ${MOTE_PATH_HEADER} original)
  string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>"
                 "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>" mended "${original}")
  if(NOT mended STREQUAL original)
    file(CONFIGURE OUTPUT libstdc++/bits/fs_path.h CONTENT "@mended@" @ONLY)
    list(APPEND mote_language_flags -isystem${PROJECT_BINARY_DIR}/libstdc++)
  endif()
endif()
