#pragma once

#include <algorithm>

#include "effect/image/pixels.hpp"

namespace mote {

inline bool is_empty(PixelBox box) { return box.width <= 0 || box.height <= 0; }

/// The bounding box of two boxes.
inline PixelBox box_union(PixelBox a, PixelBox b) {
  if (is_empty(a)) return b;
  if (is_empty(b)) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

}  // namespace mote
