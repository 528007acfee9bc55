// The formats behind FrameWriter::open().
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "encode/frame_pattern.hpp"
#include "mote/output.hpp"

namespace mote {

/// Holds callers to FrameWriter's rules, so that a format need not.
class Format : public FrameWriter {
 public:
  explicit Format(const FrameWriterOptions& options) : options_(options) {}

  [[nodiscard]] double fps() const final { return options_.fps; }
  [[nodiscard]] std::vector<std::string> warnings() const final { return warnings_; }
  void expect(int width, int height, std::size_t count) final;
  void add(const Picture& picture) final;
  void finish() final;

  void warn(std::string line) { warnings_.push_back(std::move(line)); }

 protected:
  [[nodiscard]] const FrameWriterOptions& options() const { return options_; }
  [[nodiscard]] bool transparent() const { return options_.alpha != Alpha::none; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// How many pictures have been added.
  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::optional<std::size_t> expected() const { return expected_; }

 private:
  /// Throws if the format cannot hold pictures of width() and height(), or expected() of them.
  virtual void check_size() const {}
  /// `frame` counts from 0.
  virtual void encode(const Picture& picture, std::size_t frame) = 0;
  /// Does all that is left but commit().
  virtual void make_effect() = 0;
  /// Puts the file in its place.
  virtual void commit() = 0;

  void agree_on_size(int width, int height);
  void enter();

  FrameWriterOptions options_;
  std::vector<std::string> warnings_;
  int width_ = 0;
  int height_ = 0;
  std::size_t frames_ = 0;
  std::optional<std::size_t> expected_;
  bool open_ = true;
};

/// How long a frame lasts, in whole ticks. Rounding the moments at which frames appear, and not the
/// delay, keeps the speed true.
std::size_t delay_of(std::size_t frame, double fps, int ticks_a_second);

std::unique_ptr<Format> open_png(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_png_frames(const FramePattern& pattern, FrameWriterOptions options);
std::unique_ptr<Format> open_sheet(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_gif(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_apng(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_webp(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_mp4(const std::filesystem::path& path, FrameWriterOptions options);
std::unique_ptr<Format> open_webm(const std::filesystem::path& path, FrameWriterOptions options);

}  // namespace mote
