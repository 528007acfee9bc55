mote_room(output
  SOURCES amendable_file.cpp apng_writer.cpp atlas_writer.cpp ffmpeg.cpp frame_pattern.cpp
          frame_writer.cpp gif_writer.cpp output_file.cpp pixels.cpp png_encoder.cpp png_writer.cpp
          quantiser.cpp sheet_files.cpp sheet_writer.cpp staged_file.cpp stream.cpp
          video_writer.cpp webp_writer.cpp
  USES base effect io
  LIBRARIES ${mote_output_libraries})
