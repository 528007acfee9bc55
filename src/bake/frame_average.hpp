// The mean of several pictures, for motion blur. It is taken of premultiplied pixels in whole
// numbers, so it depends on neither threads nor instruction sets.
#pragma once

#include <cstdint>
#include <vector>

#include "mote/film.hpp"

namespace mote::bake {

class FrameAverage {
 public:
  /// At most 256 pictures of one size may be added before take().
  void add(const Picture& picture, Jobs* jobs);

  /// Returns the rounded mean, which is valid until the next take(), and starts again.
  Picture take(Jobs* jobs);

 private:
  int width_ = 0;
  int height_ = 0;
  std::uint32_t count_ = 0;
  std::vector<std::uint16_t> sums_;
  std::vector<Color> mean_;
};

}  // namespace mote::bake
