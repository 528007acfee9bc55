#pragma once

#include <cstddef>

#include "base/error.hpp"

namespace mote {

/// The largest side of a frame: that of an atlas, less the border around each frame.
inline constexpr int kFrameSide = 16'380;

/// Enforces the limits on one scene's images. Call it before allocating.
class ImageBudget {
 public:
  /// Counts the pixels of a shape's stencil.
  [[nodiscard]] Failure take_stencil(int width, int height);

  /// Counts `count` frames or glyphs of this size, and their pixels.
  [[nodiscard]] Failure take_frames(int width, int height, std::size_t count = 1);

 private:
  Failure take_pixels(int width, int height, std::size_t count);

  std::size_t images_ = 0;
  std::size_t pixels_ = 0;
};

}  // namespace mote
