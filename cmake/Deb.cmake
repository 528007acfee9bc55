# The target `package`: one .deb of all that is installed.

# Code from these packages' headers is compiled into mote, and their notices go with it.
foreach(package libhwy-dev libtomlplusplus-dev nlohmann-json3-dev libcli11-dev libfmt-dev
                libimgui-dev libstb-dev libfast-float-dev libutfcpp-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc_folder}
          RENAME copyright.${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mote authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "The libraries and headers that a game embeds, and the command that renders effects.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libgl1)  # the editor loads it
set(CPACK_DEBIAN_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
if(NOT BUILD_SHARED_LIBS)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "pkg-config, libhwy-dev, libtomlplusplus-dev, libpugixml-dev, \
libpng-dev, libjpeg-dev, libfreetype-dev, libharfbuzz-dev, libicu-dev, libcgif-dev, \
libdeflate-dev, libwebp-dev, libtiff-dev, libmodpbase64-dev, zlib1g-dev")
endif()
include(CPack)
