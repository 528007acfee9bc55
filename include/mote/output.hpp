// Writing pictures and other results. A file appears under its name only once it is complete.
//
// A failed write throws std::runtime_error, whose message starts with the file's name. Destroying a
// writer before it has finished discards its work and leaves what was there before.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "mote/film.hpp"

namespace mote {

/// A file that is replaced all at once. Devices and pipes are written to directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void finish();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

/// Writes pictures in the format that a file name asks for: `.png` (one picture), a pattern such as
/// `f_%04d.png` (a file for each, from 0), `.gif`, or `.mp4` (which runs the ffmpeg program; ignore
/// SIGPIPE to get an exception, and not that signal, if it dies).
class FrameWriter {
 public:
  static constexpr double kMinFps = 0.01;
  static constexpr double kMaxFps = 1000;

  /// `fps` is the frame rate, or 0 for the format's usual one. Throws std::invalid_argument for a
  /// rate out of range or a name that asks for no known format. An output that cannot be written
  /// fails here already.
  static std::unique_ptr<FrameWriter> open(const std::filesystem::path& path, double fps = 0);

  virtual ~FrameWriter() = default;

  /// The rate at which frames will play, which the format may have lowered. 0 for a single picture.
  [[nodiscard]] virtual double fps() const = 0;

  /// All the pictures of one writer have the same size.
  virtual void add(const Picture& picture) = 0;

  /// Call it once, after at least one picture.
  virtual void finish() = 0;
};

}  // namespace mote
