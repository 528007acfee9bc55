#pragma once

#include <cstddef>

namespace mote {

/// The largest side of a frame: that of an atlas, less the border around each frame.
inline constexpr int kFrameSide = 16'380;

/// Enforces the limits on one scene's images. Call it before allocating; it throws Error.
class ImageBudget {
 public:
  /// Counts frames and glyphs.
  void take_images(std::size_t count);

  /// Counts the pixels of `count` glyphs or shape stencils of this size.
  void take_pixels(int width, int height, std::size_t count = 1);

  /// Like take_pixels(), for sprite frames.
  void take_frame_pixels(int width, int height, std::size_t count = 1);

 private:
  std::size_t images_ = 0;
  std::size_t pixels_ = 0;
};

}  // namespace mote
