#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "encode/formats.hpp"

namespace mote {
namespace {

namespace fs = std::filesystem;

constexpr double kUsualFps = 60;
// Browsers show a frame of 10 ms or less for 100 ms, and a GIF counts in hundredths of a second.
constexpr double kFastestInBrowsers = 1000.0 / 11;
constexpr double kFastestGif = 50;

[[noreturn]] void refuse(const fs::path& path, const std::string& cause) {
  throw std::invalid_argument(path.string() + ": " + cause);
}

/// With their defaults filled in.
FrameWriterOptions settled(const fs::path& path, FrameWriterOptions options) {
  if (options.fps == 0) options.fps = kUsualFps;
  if (!(options.fps >= FrameWriter::kMinFps && options.fps <= FrameWriter::kMaxFps)) {
    refuse(path, "the frame rate must be from " + format_number(FrameWriter::kMinFps) + " to " +
                     format_number(FrameWriter::kMaxFps));
  }
  if (options.threads <= 0) {
    options.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
  }
  return options;
}

std::unique_ptr<Format> open_limited_gif(const fs::path& path, FrameWriterOptions options,
                                         double asked_fps) {
  if (options.alpha == Alpha::premultiplied) {
    refuse(path, "a GIF cannot hold premultiplied alpha; write .png, .apng, .webp or .webm");
  }
  options.fps = std::min(options.fps, kFastestGif);
  auto gif = open_gif(path, options);
  if (asked_fps > kFastestGif) {
    gif->warn(path.string() + " will have 50 frames a second, the most its format plays");
  }
  if (options.alpha == Alpha::straight) {
    gif->warn(path.string() +
              " will have dithered edges, as a GIF's pixels are either clear or solid; .apng and "
              ".webp keep them soft");
  }
  return gif;
}

std::unique_ptr<Format> for_browsers(const fs::path& path, std::unique_ptr<Format> format) {
  if (format->fps() > kFastestInBrowsers) {
    format->warn(path.string() + " will play slowly in browsers, which allow 90 frames a second");
  }
  return format;
}

}  // namespace

std::unique_ptr<FrameWriter> FrameWriter::open(const fs::path& path,
                                               const FrameWriterOptions& options) {
  const FrameWriterOptions full = settled(path, options);
  const std::string name = lower_case(path.filename().string());
  const auto pattern = FramePattern::parse(path);
  if (full.sheet) {
    if (pattern || !name.ends_with(".png")) refuse(path, "a sheet is one file that ends in .png");
    return open_sheet(path, full);
  }
  if (name.ends_with(".png")) {
    return pattern ? open_png_frames(*pattern, full) : open_png(path, full);
  }
  if (pattern) refuse(path, "numbered frames must end in .png");
  if (name.ends_with(".gif")) return open_limited_gif(path, full, options.fps);
  if (name.ends_with(".apng")) return for_browsers(path, open_apng(path, full));
  if (name.ends_with(".webp")) return for_browsers(path, open_webp(path, full));
  if (name.ends_with(".webm")) return open_webm(path, full);
  if (!name.ends_with(".mp4")) {
    refuse(path, "unknown format; the name must end in .apng, .webp, .webm, .png, .gif or .mp4");
  }
  if (full.alpha != Alpha::none) {
    refuse(path, "an MP4 cannot be transparent; write .webm, .apng, .webp or .png");
  }
  return open_mp4(path, full);
}

void Format::expect(int width, int height, std::size_t count) {
  if (frames_ > 0 || count == 0) throw std::logic_error("it is too late or too few to expect");
  agree_on_size(width, height);
  enter();
  expected_ = count;
  check_size();
  open_ = true;
}

void Format::add(const Picture& picture) {
  if (std::cmp_not_equal(picture.pixels.size(), std::int64_t{picture.width} * picture.height)) {
    throw std::invalid_argument("the picture's size is not that of its pixels");
  }
  agree_on_size(picture.width, picture.height);
  if (frames_ > 0 && fps() == 0) throw std::logic_error("this format holds only one picture");
  if (frames_ == expected_) throw std::logic_error("there are more pictures than were expected");
  enter();
  if (frames_ == 0) check_size();
  encode(picture, frames_++);
  // This leaves finish() nothing slow to do, so its caller can give up until the last moment.
  if (frames_ == expected_) make_effect();
  open_ = true;
}

void Format::finish() {
  if (frames_ == 0) throw std::logic_error("there is no picture to write");
  enter();
  if (frames_ != expected_) make_effect();
  commit();
}

void Format::agree_on_size(int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kCanvasSide) {
    throw std::invalid_argument("the picture's size is out of range");
  }
  if (width_ > 0 && (width != width_ || height != height_)) {
    throw std::invalid_argument("the pictures of an animation must all have the same size");
  }
  width_ = width;
  height_ = height;
}

/// The writer stays closed if the work that follows throws.
void Format::enter() {
  if (!std::exchange(open_, false)) throw std::logic_error("the writer has finished or failed");
}

std::size_t delay_of(std::size_t frame, double fps, int ticks_a_second) {
  const auto start = [&](std::size_t n) {
    return std::llround(ticks_a_second * static_cast<double>(n) / fps);
  };
  return static_cast<std::size_t>(start(frame + 1) - start(frame));
}

}  // namespace mote
