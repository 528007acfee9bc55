// The base class of every output format's writer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "encode/pixels.hpp"
#include "encode/writer_options.hpp"

namespace mote::encode {

/// Enforces FrameWriter's contract, so that the formats do not have to.
class WriterBase : public FrameWriter {
 public:
  explicit WriterBase(WriterOptions options) : options_(std::move(options)) {}

  [[nodiscard]] double fps() const final { return options_.fps; }
  [[nodiscard]] std::vector<std::string> warnings() const final { return warnings_; }
  void expect(int width, int height, std::size_t count) final;
  void add(const Picture& picture) final;
  void finish() final;

  void warn(std::string line) { warnings_.push_back(std::move(line)); }

  /// Has each picture reduced to so many levels in each channel, before it is encoded.
  void posterize_to(int levels) { levels_ = levels; }

  /// The bytes written so far, before finish(). They are all there once the expected pictures have
  /// been added. A sheet's JSON does not count.
  [[nodiscard]] virtual std::uint64_t file_size() const = 0;

 protected:
  [[nodiscard]] const WriterOptions& options() const { return options_; }
  [[nodiscard]] bool transparent() const { return options_.alpha != Alpha::none; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  /// How many pictures have been added.
  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::optional<std::size_t> expected() const { return expected_; }

 private:
  /// Throws if the format cannot hold pictures of width() and height(), or expected() of them.
  virtual void check_expected() const {}
  /// `frame` counts from 0.
  virtual void encode(const Picture& picture, std::size_t frame) = 0;
  /// Completes the output after the last frame, without committing it.
  virtual void finalize() = 0;
  /// Renames the finished output into place.
  virtual void commit() = 0;

  void set_size(int width, int height);
  void begin_call();
  Picture posterized(const Picture& picture);

  WriterOptions options_;
  std::vector<std::string> warnings_;
  int width_ = 0;
  int height_ = 0;
  std::size_t frames_ = 0;
  std::optional<std::size_t> expected_;
  bool open_ = true;
  int levels_ = 256;
  std::optional<Posterizer> posterizer_;
};

/// The duration of a frame in whole ticks. Rounding the start times, rather than the delay, keeps
/// the overall speed exact.
std::size_t frame_delay(std::size_t frame, double fps, int ticks_per_second);

}  // namespace mote::encode
