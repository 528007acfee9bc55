# Installs the libraries, their headers, the command, and the CMake and pkg-config files.
# The installed tree is relocatable.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/mote)
set(generated ${PROJECT_BINARY_DIR}/package)

function(mote_set_rpath target folder)
  file(RELATIVE_PATH relative ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  if(BUILD_SHARED_LIBS AND APPLE)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH @loader_path/${relative})
  elseif(BUILD_SHARED_LIBS)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN/${relative})
  endif()
endfunction()

function(mote_install_pkg_config part)
  set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH path_to_headers ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM mote_${part}_needs REPLACE ".+" "mote-\\0 = ${PROJECT_VERSION}"
       OUTPUT_VARIABLE requires)
  set(flags -lmote-${part})
  if(NOT BUILD_SHARED_LIBS)
    list(APPEND requires ${mote_${part}_modules})
    if(part STREQUAL "core")
      list(TRANSFORM mote_cxx_runtime PREPEND -l)
      list(APPEND flags ${mote_cxx_runtime} ${CMAKE_THREAD_LIBS_INIT})
    elseif(GIF::GIF IN_LIST mote_${part}_libraries)
      list(APPEND flags -lgif)  # it has no pkg-config file
    endif()
  endif()
  list(JOIN requires ", " requires)
  list(JOIN flags " " flags)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/mote.pc.in ${generated}/mote-${part}.pc @ONLY)
  install(FILES ${generated}/mote-${part}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(needs_of_parts "")
foreach(part IN LISTS mote_parts)
  mote_set_rpath(mote_lib${part} ${CMAKE_INSTALL_FULL_LIBDIR})
  install(TARGETS mote_lib${part} EXPORT mote-${part}
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT mote-${part} NAMESPACE mote:: DESTINATION ${config_folder}
          FILE mote-${part}-targets.cmake)
  install(FILES ${mote_${part}_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/mote)
  mote_install_pkg_config(${part})
  string(APPEND needs_of_parts "set(mote_${part}_needs \"${mote_${part}_needs}\")\n")
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/mote-config.cmake.in ${generated}/mote-config.cmake @ONLY)
# A program that asks for an earlier release still builds with this one.
write_basic_package_version_file(${generated}/mote-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${generated}/mote-config.cmake ${generated}/mote-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake DESTINATION ${config_folder})

if(MOTE_BUILD_CLI)
  mote_set_rpath(mote_cli ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS mote_cli)
  install(FILES docs/scene.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/mote)
endif()

if(TARGET mote_editor)
  mote_set_rpath(mote_editor ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS mote_editor)
endif()

set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/mote)
install(FILES LICENSE DESTINATION ${doc_folder} RENAME copyright)
if(MOTE_BUILD_IO)
  install(FILES ${CMAKE_CURRENT_LIST_DIR}/DejaVu-LICENSE.txt DESTINATION ${doc_folder}
          RENAME copyright.dejavu)
endif()
if(mote_highway_SOURCE_DIR)
  install(FILES ${mote_highway_SOURCE_DIR}/LICENSE DESTINATION ${doc_folder} RENAME copyright.highway)
endif()

if(PROJECT_IS_TOP_LEVEL AND EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/Deb.cmake)
endif()
