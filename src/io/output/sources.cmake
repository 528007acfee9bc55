find_package(PkgConfig REQUIRED)
pkg_check_modules(mote_encoders REQUIRED IMPORTED_TARGET cgif libdeflate libwebp)

foreach(name amendable_file apng_writer atlas_writer ffmpeg frame_pattern frame_writer gif_writer
             output_file
             pixels png_encoder png_writer quantiser sheet_files sheet_writer staged_file stream
             video_writer webp_writer)
  target_sources(mote_io PRIVATE ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
endforeach()
target_link_libraries(mote_io PRIVATE PkgConfig::mote_encoders)
