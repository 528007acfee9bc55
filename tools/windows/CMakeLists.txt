# The libraries whose own build cannot make a small static library for Windows. libraries.sh builds
# this project, with their Debian source trees in SOURCES.
cmake_minimum_required(VERSION 3.22)
project(mote_windows_libraries C CXX)

set(CMAKE_CXX_STANDARD 17)
set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})

# library(NAME FOLDER SOURCES GLOB... HEADERS GLOB... [INTO SUBFOLDER]), relative to SOURCES/FOLDER
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 its "" INTO "SOURCES;HEADERS")
  list(TRANSFORM its_SOURCES PREPEND ${SOURCES}/${folder}/)
  list(TRANSFORM its_HEADERS PREPEND ${SOURCES}/${folder}/)
  file(GLOB sources ${its_SOURCES})
  file(GLOB headers ${its_HEADERS})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE ${SOURCES}/${folder} ${generated})
  install(TARGETS ${name})
  install(FILES ${headers} DESTINATION include/${its_INTO})
endfunction()

function(pkg_config name version libraries flags)
  file(WRITE ${generated}/${name}.pc
       "Name: ${name}\nDescription: ${name}\nVersion: ${version}\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib ${libraries}\n"
       "Cflags: -I${CMAKE_INSTALL_PREFIX}/include ${flags}\n")
  install(FILES ${generated}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

# Runs a program of the host in `generated`.
function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${generated} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

library(deflate libdeflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
target_compile_options(deflate PRIVATE -O2 -Wa,-muse-unaligned-vector-move)
pkg_config(libdeflate 1.14 -ldeflate "")

library(gif giflib SOURCES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
        HEADERS gif_lib.h)
target_compile_options(gif PRIVATE -O2)

library(harfbuzz harfbuzz/src SOURCES harfbuzz.cc HEADERS hb.h hb-*.h)
target_compile_options(harfbuzz PRIVATE -fno-exceptions -fno-rtti -Wa,-mbig-obj)
pkg_config(harfbuzz 6.0.0 -lharfbuzz "")

set(base64 ${SOURCES}/stringencoders/src)
run(gcc -o modp_b64_gen ${base64}/modp_b64_gen.c ${base64}/arraytoc.c)
run(${generated}/modp_b64_gen OUTPUT_FILE ${generated}/modp_b64_data.h)
file(TOUCH ${generated}/config.h)
library(modpbase64 stringencoders/src SOURCES modp_b64.c
        HEADERS modp_b64.h modp_stdint.h extern_c_*.h)
pkg_config(stringencoders 3.10.3 -lmodpbase64 "")

# Of ICU's 31 MB of data, mote needs only the table for Windows-1252 and the names of encodings. The
# properties of characters are in its code.
find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
find_program(GENCCODE genccode PATHS /usr/sbin REQUIRED)
file(WRITE ${generated}/items.lst "cnvalias.icu\nibm-5348_P100-1997.cnv\n")
run(${ICUPKG} --extract items.lst ${SOURCES}/icu/source/data/in/icudt72l.dat)
run(${ICUPKG} --add items.lst new icudt72l.dat)
run(${GENCCODE} icudt72l.dat)
library(icu icu/source/common SOURCES *.cpp ../i18n/cs*.cpp ../i18n/inputext.cpp
        ../i18n/ucln_in.cpp ../i18n/ucsdet.cpp HEADERS unicode/*.h ../i18n/unicode/ucsdet.h
        INTO unicode)
target_sources(icu PRIVATE ${generated}/icudt72l_dat.c)
set_source_files_properties(${generated}/icudt72l_dat.c PROPERTIES
                            COMPILE_DEFINITIONS icudt72l_dat=icudt72_dat)  # the name ICU links to
target_include_directories(icu PRIVATE ${SOURCES}/icu/source/i18n)
target_compile_definitions(icu PRIVATE U_STATIC_IMPLEMENTATION
  $<$<COMPILE_LANGUAGE:CXX>:U_COMMON_IMPLEMENTATION>
  UCONFIG_NO_BREAK_ITERATION UCONFIG_NO_COLLATION UCONFIG_NO_FILE_IO UCONFIG_NO_FORMATTING
  UCONFIG_NO_IDNA UCONFIG_NO_SERVICE)
pkg_config(icu-uc 72.1 -licu -DU_STATIC_IMPLEMENTATION)
pkg_config(icu-i18n 72.1 -licu -DU_STATIC_IMPLEMENTATION)

library(imgui imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
        backends/imgui_impl_opengl3.cpp backends/imgui_impl_sdl.cpp misc/cpp/*.cpp
        misc/freetype/*.cpp HEADERS *.h misc/cpp/*.h misc/freetype/*.h)
target_include_directories(imgui PRIVATE ${CMAKE_INSTALL_PREFIX}/include/SDL2
                                         ${CMAKE_INSTALL_PREFIX}/include/freetype2)
install(FILES ${SOURCES}/imgui/backends/imgui_impl_opengl3.h
              ${SOURCES}/imgui/backends/imgui_impl_sdl.h DESTINATION include/backends)
pkg_config(imgui 1.86 -limgui "")

# These two have their headers in place already, and need a CMake package.
file(CONFIGURE OUTPUT ${generated}/toml.cpp
     CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
add_library(tomlplusplus STATIC ${generated}/toml.cpp)
target_include_directories(tomlplusplus PRIVATE ${CMAKE_INSTALL_PREFIX}/include)
target_compile_definitions(tomlplusplus PUBLIC TOML_HEADER_ONLY=0 TOML_ENABLE_WINDOWS_COMPAT=0)
install(TARGETS tomlplusplus EXPORT tomlplusplus INCLUDES DESTINATION include)
install(EXPORT tomlplusplus NAMESPACE tomlplusplus:: DESTINATION lib/cmake/tomlplusplus
        FILE tomlplusplusConfig.cmake)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${generated}/tomlplusplusConfigVersion.cmake VERSION 3.3.0
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/tomlplusplusConfigVersion.cmake DESTINATION lib/cmake/tomlplusplus)

add_library(utf8cpp INTERFACE)
install(TARGETS utf8cpp EXPORT utf8cpp INCLUDES DESTINATION include/utf8cpp)
install(EXPORT utf8cpp DESTINATION lib/cmake/utf8cpp FILE utf8cppConfig.cmake)
