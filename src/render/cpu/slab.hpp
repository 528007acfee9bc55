// Narrows a slanted quad's bounding box, row by row, to the cells that the quad can touch.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "mote/types.hpp"
#include "render/cpu/raster_kernels.hpp"

namespace mote {

/// Cells first to last; none if the first lies after the last.
struct CellRange {
  int first;
  int last;
};

/// The band between two parallel lines, cut into rows of pixels. By default it is the whole plane.
class Slab {
 public:
  Slab() = default;

  /// The points within `reach` of `centre` along the unit vector `normal`. Row n is the pixels from
  /// y = n * row_height.
  HWY_INLINE Slab(Vec2 centre, Vec2 normal, float reach, int row_height) {
    if (std::abs(normal.x) < 1e-3F) return;  // so level that its bounding box is as good
    const auto rows = static_cast<float>(row_height);
    const float rounding = 0.02F + 1e-6F * (std::abs(centre.x) + std::abs(centre.y) + reach);
    const float per_cell = 1 / (normal.x * kCellSide);
    const float lean = normal.y * per_cell;
    const float half = (reach + rounding) * std::abs(per_cell) + (rows - 1) / 2 * std::abs(lean);
    const float middle = centre.x / kCellSide + (centre.y - rows / 2) * lean;
    // A cell's pixels have their centres from 1/8 to 7/8 of the way across it.
    left_ = fixed(middle - half + 0.125F);
    right_ = fixed(middle + half - 0.125F);
    step_ = fixed(-rows * lean);
  }

  /// The part of `cells` that the slab meets in a row.
  [[nodiscard]] HWY_INLINE CellRange narrow(CellRange cells, int row) const {
    const std::int64_t first = (left_ + step_ * row) >> kFractionBits;
    const std::int64_t last = (right_ + step_ * row) >> kFractionBits;
    return {static_cast<int>(
                std::min<std::int64_t>(std::max<std::int64_t>(first, cells.first), cells.last + 1)),
            static_cast<int>(std::max<std::int64_t>(std::min<std::int64_t>(last, cells.last), -1))};
  }

 private:
  static constexpr int kFractionBits = 20;
  static constexpr float kFar = 1e12F;

  HWY_INLINE static std::int64_t fixed(float cells) {
    return static_cast<std::int64_t>(std::clamp(cells, -kFar, kFar) * (1 << kFractionBits));
  }

  // In cells, with a fraction.
  std::int64_t left_ = 0;
  std::int64_t right_ = fixed(kFar);
  std::int64_t step_ = 0;
};

/// A quad's size in pixels, and its rotation.
struct Pose {
  float width, height, cos, sin;

  /// A pixel's width along either of the quad's axes. A row of pixels that crosses an edge blurred
  /// this far adds up to the same at any offset, at any slope.
  [[nodiscard]] float blur() const { return std::abs(cos) + std::abs(sin); }
};

/// The slab between the long sides of a quad, wide enough for any figure in it.
HWY_INLINE Slab slab_along(Vec2 centre, const Pose& pose, Figure figure, int row_height) {
  const float thickness = std::min(pose.width, pose.height);
  const float blur = figure == Figure::square ? pose.blur() : kRoundBlur;
  const float drawn =
      figure == Figure::glow ? std::max(thickness, kSmallestGlow) : std::max(thickness, 1.F) + blur;
  const Vec2 normal =
      pose.width < pose.height ? Vec2{pose.cos, pose.sin} : Vec2{-pose.sin, pose.cos};
  return {centre, normal, drawn / 2, row_height};
}

}  // namespace mote
