# The libraries that a game links, static or shared. They are made of the modules' object files, so
# nothing is compiled twice.

set(mote_parts "")

# Where a module links mote::PART, this gives it that part's module, which is always static.
function(mote_link_modules_only module)
  foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_property(libraries TARGET ${module} PROPERTY ${property})
    string(REPLACE mote::core mote_render_list libraries "${libraries}")
    string(REPLACE mote::gl mote_render_gl libraries "${libraries}")
    string(REPLACE mote::io mote_import libraries "${libraries}")
    set_property(TARGET ${module} PROPERTY ${property} ${libraries})
  endforeach()
endfunction()

# mote_library(PART MODULES MODULE... HEADERS FILE... [NEEDS PART...] [SELF_CONTAINED]) makes mote::PART.
#
# Modules call each other's private functions, which no shared library exports. So each takes its own
# hidden copy of those from the modules' archives; they have no global state. One that is
# SELF_CONTAINED takes the public functions too, and needs no other part at run time.
function(mote_library part)
  cmake_parse_arguments(PARSE_ARGV 1 library "SELF_CONTAINED" "" "MODULES;HEADERS;NEEDS")
  set(target mote_lib${part})
  list(TRANSFORM library_MODULES PREPEND mote_)
  list(TRANSFORM library_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/mote/)
  list(TRANSFORM library_MODULES REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  foreach(module IN LISTS library_MODULES)
    mote_link_modules_only(${module})
  endforeach()
  if(part STREQUAL "core")
    list(APPEND objects ${mote_highway_objects})
  endif()
  if(BUILD_SHARED_LIBS AND library_SELF_CONTAINED)
    set(library_NEEDS "")
  endif()

  add_library(${target} ${objects})
  add_library(mote::${part} ALIAS ${target})
  # Until 1.0, any minor version may change the C++ binary interface. That of C only grows.
  set(abi_version ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(part STREQUAL "c")
    set(abi_version 0.1)
  endif()
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME mote-${part} EXPORT_NAME ${part} LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  if(NOT part STREQUAL "c")
    target_compile_features(${target} INTERFACE cxx_std_20)
  endif()
  list(TRANSFORM library_NEEDS PREPEND mote_lib OUTPUT_VARIABLE needed)
  target_link_libraries(${target} PUBLIC ${needed})

  if(NOT BUILD_SHARED_LIBS)
    target_link_libraries(${target} PRIVATE ${mote_${part}_libraries})
  else()
    target_link_libraries(${target} PRIVATE ${library_MODULES})
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
      set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
      target_link_options(${target} PRIVATE
        LINKER:--as-needed LINKER:--exclude-libs,ALL LINKER:--version-script=${script})
      set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    endif()
  endif()

  set(mote_${part}_needs ${library_NEEDS} PARENT_SCOPE)
  set(mote_${part}_headers ${library_HEADERS} PARENT_SCOPE)
  set(mote_parts ${mote_parts} ${part} PARENT_SCOPE)
endfunction()

file(GLOB core_headers RELATIVE ${PROJECT_SOURCE_DIR}/include/mote CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/include/mote/*.hpp)
list(REMOVE_ITEM core_headers film.hpp gl.hpp import.hpp output.hpp scene.hpp)

mote_library(core MODULES base effect compile interact sim render_atlas render_common render_list
             HEADERS api.h ${core_headers})
mote_library(raster MODULES render_cpu HEADERS film.hpp NEEDS core)
mote_library(gl MODULES render_gl HEADERS gl.hpp NEEDS core)
set(c_needs ${mote_parts})
if(MOTE_BUILD_SCENE)
  mote_library(scene MODULES files image scene HEADERS scene.hpp NEEDS core)
endif()
if(MOTE_BUILD_IO)
  # It contains the same object files as mote::scene, so a program may link either or both.
  mote_library(io MODULES files image scene text import HEADERS import.hpp scene.hpp NEEDS core)
  list(APPEND c_needs io)
endif()
mote_library(c MODULES capi HEADERS mote.h NEEDS ${c_needs} SELF_CONTAINED)
if(MOTE_BUILD_OUTPUT)
  mote_library(output MODULES platform encode HEADERS output.hpp NEEDS io)
endif()

# What a C compiler does not link by itself.
set(mote_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER mote_cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
if(NOT BUILD_SHARED_LIBS)
  target_link_libraries(mote_libcore INTERFACE "$<$<LINK_LANGUAGE:C>:${mote_cxx_runtime}>")
endif()

if(NOT PROJECT_IS_TOP_LEVEL AND NOT MOTE_INSTALL)
  # A game builds only the parts that it links.
  set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
endif()
