#pragma once

#include <vector>

#include "mote/types.hpp"

namespace mote {

/// Pixels, premultiplied, in rows from the top with no gaps.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Color> pixels{};
};

}  // namespace mote
