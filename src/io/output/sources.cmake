find_package(PkgConfig REQUIRED)
pkg_check_modules(mote_encoders REQUIRED IMPORTED_TARGET cgif libdeflate)

foreach(name ffmpeg frame_pattern frame_writer gif_writer mp4_writer output_file png_encoder
             png_writer quantiser staged_file)
  target_sources(mote_io PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
endforeach()
target_link_libraries(mote_io PRIVATE PkgConfig::mote_encoders)
