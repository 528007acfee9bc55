#include "encode/writer_base.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "effect/limits.hpp"
#include "encode/quantizer.hpp"

namespace mote::encode {

void WriterBase::expect(int width, int height, std::size_t count) {
  if (frames_ > 0 || count == 0) throw std::logic_error("it is too late or too few to expect");
  set_size(width, height);
  begin_call();
  expected_ = count;
  check_expected();
  open_ = true;
}

void WriterBase::add(const Picture& picture) {
  if (std::cmp_not_equal(picture.pixels.size(), std::int64_t{picture.width} * picture.height)) {
    throw std::invalid_argument("the picture's size is not that of its pixels");
  }
  set_size(picture.width, picture.height);
  if (frames_ > 0 && fps() == 0) throw std::logic_error("this format holds only one picture");
  if (frames_ == expected_) throw std::logic_error("there are more pictures than were expected");
  begin_call();
  if (frames_ == 0) check_expected();
  const Picture reduced = posterized(picture);
  encode(reduced, frames_++);
  // Finalizing here leaves nothing slow for finish(), so the caller can cancel until the end.
  if (frames_ == expected_) finalize();
  open_ = true;
}

void WriterBase::finish() {
  if (frames_ == 0) throw std::logic_error("there is no picture to write");
  begin_call();
  if (frames_ != expected_) finalize();
  commit();
}

void WriterBase::set_size(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kCanvasSide) {
    throw std::invalid_argument("the picture's size is out of range");
  }
  if (width_ > 0 && (width != width_ || height != height_)) {
    throw std::invalid_argument("the pictures of an animation must all have the same size");
  }
  width_ = width;
  height_ = height;
}

Picture WriterBase::posterized(const Picture& picture) {
  if (levels_ == 256) return picture;
  if (!posterizer_) posterizer_.emplace(levels_, transparent() ? kClear : dominant_color(picture));
  return posterizer_->reduce(picture);
}

/// Marks the writer as failed until the call succeeds, so an exception leaves it closed.
void WriterBase::begin_call() {
  if (!std::exchange(open_, false)) throw std::logic_error("the writer has finished or failed");
}

std::size_t frame_delay(std::size_t frame, double fps, int ticks_per_second) {
  const auto start = [&](std::size_t n) {
    return std::llround(ticks_per_second * static_cast<double>(n) / fps);
  };
  return static_cast<std::size_t>(start(frame + 1) - start(frame));
}

}  // namespace mote::encode
