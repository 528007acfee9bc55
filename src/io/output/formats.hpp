// The formats behind FrameWriter::open().
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "frame_pattern.hpp"
#include "mote/output.hpp"

namespace mote {

/// Holds callers to FrameWriter's rules, so that a format need not.
class Format : public FrameWriter {
 public:
  explicit Format(double fps) : fps_(fps) {}

  [[nodiscard]] double fps() const final { return fps_; }
  void add(const Picture& picture) final;
  void finish() final;

 private:
  /// `frame` counts from 0.
  virtual void encode(const Picture& picture, std::size_t frame) = 0;
  virtual void close() = 0;

  double fps_;
  int width_ = 0;
  int height_ = 0;
  std::size_t frames_ = 0;
  bool open_ = true;
};

std::unique_ptr<Format> open_png(const std::filesystem::path& path);
std::unique_ptr<Format> open_png_frames(const FramePattern& pattern, double fps);
std::unique_ptr<Format> open_gif(const std::filesystem::path& path, double fps);
std::unique_ptr<Format> open_mp4(const std::filesystem::path& path, double fps);

}  // namespace mote
