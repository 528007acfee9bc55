// The figures drawn into a texture, for meshes.
//
// Circles, squares and capsules each have a block of cells, one for every pair of a few widths and
// heights. Each cell has a transparent border, so a cell with about one texel per pixel gives an
// antialiased edge under bilinear filtering, however long and thin the figure is. A glow has no
// edge and needs only one cell.
#pragma once

#include <array>
#include <cstddef>

#include "effect/image/image.hpp"
#include "mote/draw_list.hpp"

namespace mote::render {

/// A cell's offset in its block and its width or height, in texels, without the border.
struct CellSide {
  int start;
  int length;
};

inline constexpr auto kCellSides = [] {
  std::array<CellSide, 11> sides{};
  std::size_t count = 0;
  int start = 1;
  for (const int length : {1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128}) {
    sides[count++] = {start, length};
    start += length + 2;
  }
  return sides;
}();

inline constexpr CellSide kLongestSide = kCellSides.back();
inline constexpr int kBlockSide = kLongestSide.start + kLongestSide.length + 1;
inline constexpr int kSheetSide = 2 * kBlockSide;

/// The top left corner of the block of a figure below Figure::ribbon.
constexpr int block_left(Figure figure) { return static_cast<int>(figure) % 2 * kBlockSide; }
constexpr int block_top(Figure figure) { return static_cast<int>(figure) / 2 * kBlockSide; }

/// Draws the sheet in premultiplied white.
Image figure_sheet();

}  // namespace mote::render
