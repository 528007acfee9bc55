// Packs rectangles into one sheet, without turning them. The same sizes give the same places.
#pragma once

#include <optional>
#include <span>
#include <vector>

namespace mote {

struct RectSize {
  int width = 0;
  int height = 0;
};

/// A top left corner.
struct RectPlace {
  int x = 0;
  int y = 0;
};

struct PackedRects {
  RectSize sheet{};                 ///< Just holds them all, and is roughly square if they allow.
  std::vector<RectPlace> places{};  ///< In the order of the sizes.
};

/// Gives nothing if it finds no room within `largest_side` squared. The rectangles may touch, so
/// add any padding to the sizes. One with no area is placed at (0, 0).
std::optional<PackedRects> pack_rects(std::span<const RectSize> sizes, int largest_side);

}  // namespace mote
