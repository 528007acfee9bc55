#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "effect_limits.hpp"
#include "formats.hpp"
#include "wording.hpp"

namespace mote {

std::unique_ptr<FrameWriter> FrameWriter::open(const std::filesystem::path& path, double fps) {
  const auto refusal = [&](const std::string& cause) {
    return std::invalid_argument(path.string() + ": " + cause);
  };
  if (fps == 0) fps = 60;
  if (!(fps >= kMinFps && fps <= kMaxFps)) {
    throw refusal("the frame rate must be from " + spell(kMinFps) + " to " + spell(kMaxFps));
  }

  const std::string name = lower_case(path.filename().string());
  const auto pattern = FramePattern::parse(path);
  if (name.ends_with(".png")) return pattern ? open_png_frames(*pattern, fps) : open_png(path);
  if (pattern) throw refusal("numbered frames must end in .png");
  if (name.ends_with(".gif")) return open_gif(path, fps);
  if (name.ends_with(".mp4")) return open_mp4(path, fps);
  throw refusal("unknown format; the name must end in .png, .gif or .mp4");
}

void Format::add(const Picture& picture) {
  const auto [width, height, pixels] = picture;
  if (std::min(width, height) < 1 || std::max(width, height) > limits::kCanvasSide ||
      std::cmp_not_equal(pixels.size(), width * height)) {
    throw std::invalid_argument("the picture's size is out of range or not that of its pixels");
  }
  if (frames_ > 0 && (width != width_ || height != height_)) {
    throw std::invalid_argument("the pictures of an animation must all have the same size");
  }
  if (frames_ > 0 && fps_ == 0) throw std::logic_error("this format holds only one picture");
  if (!std::exchange(open_, false)) throw std::logic_error("the writer has finished or failed");

  encode(picture, frames_++);
  width_ = width;
  height_ = height;
  open_ = true;
}

void Format::finish() {
  if (frames_ == 0) throw std::logic_error("there is no picture to write");
  if (!std::exchange(open_, false)) throw std::logic_error("the writer has finished or failed");
  close();
}

}  // namespace mote
