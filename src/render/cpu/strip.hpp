// Clips a rotated quad's bounding box, row by row, to the cells that the quad can touch.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "mote/types.hpp"
#include "render/cpu/raster_kernels.hpp"

namespace mote::render {

/// The cells from `first` to `last` inclusive. It is empty if first > last.
struct CellRange {
  int first;
  int last;
};

/// The region between two parallel lines, scanned in rows. The default is the whole plane.
class Strip {
 public:
  Strip() = default;

  /// The points within `half_width` of `center` along the unit vector `normal`. Row n starts at y =
  /// n * row_height pixels.
  HWY_INLINE Strip(Vec2 center, Vec2 normal, float half_width, int row_height) {
    if (std::abs(normal.x) < 1e-3F) return;  // nearly horizontal: the bounding box is as tight
    const auto rows = static_cast<float>(row_height);
    const float margin = 0.02F + 1e-6F * (std::abs(center.x) + std::abs(center.y) + half_width);
    const float per_cell = 1 / (normal.x * kCellSize);
    const float slope = normal.y * per_cell;
    const float half =
        (half_width + margin) * std::abs(per_cell) + (rows - 1) / 2 * std::abs(slope);
    const float middle = center.x / kCellSize + (center.y - rows / 2) * slope;
    // A cell's pixels have their centres from 1/8 to 7/8 of the way across it.
    left_ = to_fixed(middle - half + 0.125F);
    right_ = to_fixed(middle + half - 0.125F);
    step_ = to_fixed(-rows * slope);
  }

  /// The part of `cells` that the strip overlaps in a row.
  [[nodiscard]] HWY_INLINE CellRange clip(CellRange cells, int row) const {
    const std::int64_t first = (left_ + step_ * row) >> kFractionBits;
    const std::int64_t last = (right_ + step_ * row) >> kFractionBits;
    return {static_cast<int>(
                std::min<std::int64_t>(std::max<std::int64_t>(first, cells.first), cells.last + 1)),
            static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(last, cells.last), -1))};
  }

 private:
  static constexpr int kFractionBits = 20;
  static constexpr float kFar = 1e12F;

  HWY_INLINE static std::int64_t to_fixed(float cells) {
    return static_cast<std::int64_t>(std::clamp(cells, -kFar, kFar) * (1 << kFractionBits));
  }

  // In cells, as fixed-point numbers.
  std::int64_t left_ = 0;
  std::int64_t right_ = to_fixed(kFar);
  std::int64_t step_ = 0;
};

/// A quad's size in pixels, and its rotation.
struct QuadShape {
  float width, height, cos, sin;

  /// The width of a pixel projected on either of the quad's axes. With an edge antialiased over
  /// this width, a row of pixels that crosses it has the same total coverage at any offset and
  /// slope.
  [[nodiscard]] float edge_width() const { return std::abs(cos) + std::abs(sin); }
};

/// The strip between the long sides of a quad, wide enough for the figure's antialiased edge.
HWY_INLINE Strip bounding_strip(Vec2 center, const QuadShape& shape, Figure figure,
                                int row_height) {
  const float thickness = std::min(shape.width, shape.height);
  const float edge_width = figure == Figure::square ? shape.edge_width() : kRoundEdgeWidth;
  const float drawn = figure == Figure::glow ? std::max(thickness, kMinGlowSize)
                                             : std::max(thickness, 1.F) + edge_width;
  const Vec2 normal =
      shape.width < shape.height ? Vec2{shape.cos, shape.sin} : Vec2{-shape.sin, shape.cos};
  return {center, normal, drawn / 2, row_height};
}

}  // namespace mote::render
