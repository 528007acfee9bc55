// Packs rectangles into one sheet, without rotating them. The same sizes give the same positions on
// every platform.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace mote::render {

struct RectSize {
  int width = 0;
  int height = 0;
};

/// The top left corner of a rectangle.
struct RectPosition {
  int x = 0;
  int y = 0;
};

struct PackedRects {
  RectSize sheet{};  ///< The bounding box of the rectangles, roughly square if their sizes allow.
  std::vector<RectPosition> positions{};  ///< In the order of the sizes.
};

/// Returns nothing if the rectangles do not fit a square of `max_side`. They may touch, so add any
/// padding to the sizes. A rectangle with no area is placed at (0, 0).
std::optional<PackedRects> pack_rects(std::span<const RectSize> sizes, int max_side);

}  // namespace mote::render
