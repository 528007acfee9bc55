#pragma once

#include <cstddef>

namespace mote {

/// An atlas is no larger than any other image, and has a border round each frame.
inline constexpr int kFrameSide = 16'380;

/// Holds the images of one scene to the limits. It is asked before their memory is taken, and
/// throws std::runtime_error.
class ImageBudget {
 public:
  /// For frames and glyphs.
  void take_images(std::size_t count);

  /// For those, and for the stencils of shapes: `count` images of this size.
  void take_pixels(int width, int height, std::size_t count = 1);

  /// The same for the frames of sprites.
  void take_frame_pixels(int width, int height, std::size_t count = 1);

 private:
  std::size_t images_ = 0;
  std::size_t pixels_ = 0;
};

}  // namespace mote
