// Draws the piece of a ribbon between two cross-sections.

#include <algorithm>
#include <cmath>

#include "dispatch.hpp"
#include "raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ribbon_kernel.cpp"
#include <hwy/foreach_target.h>

#include "cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// Below this length in pixels, rounding decides which way a piece runs.
constexpr float kShortestPiece = 1e-3F;

float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

struct Section {
  Vec2 centre;  // in the tile's pixels
  Vec2 ahead;
  float width;
  Shade color;

  /// Points it the way that the piece runs, and narrows it to its width at right angles to that.
  void face(Vec2 way) {
    const float along = dot(ahead, way);
    if (along < 0) ahead = {-ahead.x, -ahead.y};
    width *= std::abs(along);
  }

  /// How far pixels lie past it. The pieces on both sides get the same bits here, so each pixel
  /// falls to exactly one of them.
  [[nodiscard]] HWY_INLINE Floats past(Floats x, Floats y) const {
    return (x - all(centre.x)) * all(ahead.x) + (y - all(centre.y)) * all(ahead.y);
  }
};

HWY_INLINE Section section_of(const Exposure& exposure, const Tile& tile, std::size_t index) {
  const Quad& quad = exposure.quads[index];
  return {place_in(tile, exposure.view, quad),
          {exposure.footprints.cos[index], exposure.footprints.sin[index]},
          quad.width * exposure.view.scale,
          shade_of(quad.color)};
}

void draw_ribbon(const Exposure& exposure, const Tile& tile, std::size_t index, Blend mode,
                 float* cells) {
  Section from = section_of(exposure, tile, index);
  Section to = section_of(exposure, tile, index + 1);
  const bool starts = index == 0 || exposure.quads[index - 1].figure != Figure::ribbon;
  const bool ends = exposure.quads[index + 1].figure == Figure::ribbon_end;

  // A piece of no length is the wedge that a turn opens between its neighbours.
  Vec2 way{to.centre.x - from.centre.x, to.centre.y - from.centre.y};
  const float length = std::sqrt(dot(way, way));
  if (length < kShortestPiece) way = {from.ahead.x + to.ahead.x, from.ahead.y + to.ahead.y};
  const float norm = length < kShortestPiece ? std::sqrt(dot(way, way)) : length;
  if (norm < kShortestPiece) return;
  way = {way.x / norm, way.y / norm};
  from.face(way);
  to.face(way);

  // A pixel's width across the sides, which lean from `way` where the ribbon tapers.
  const Vec2 normal{-way.y, way.x};
  const float growth = to.width - from.width;
  const float taper = std::min(std::abs(growth) / (2 * norm), 1.F);
  const float blur = std::max(std::abs(normal.x), taper * std::abs(way.x)) +
                     std::max(std::abs(normal.y), taper * std::abs(way.y));
  const Floats sharpness = all(1 / blur);
  const Shades first = all(from.color);
  const Shades change = all(Shade{to.color[0] - from.color[0], to.color[1] - from.color[1],
                                  to.color[2] - from.color[2], to.color[3] - from.color[3]});

  const auto paint = [&](float* cell, Floats x, Floats y) HWY_ATTR {
    const Floats behind = from.past(x, y);
    const Floats beyond = to.past(x, y);
    const Floats t = saturate(behind / hn::Max(behind - beyond, all(1e-6F)));
    const Floats width = all(from.width) + all(growth) * t;
    const Floats aside = hn::Abs((x - all(from.centre.x)) * all(normal.x) +
                                 (y - all(from.centre.y)) * all(normal.y));

    // As for an Interval: under a pixel wide, it is widened to one and dimmed.
    const Floats drawn = hn::Max(width, all(1.F));
    const Floats overlap = hn::Min((drawn + all(blur)) * all(0.5F) - aside, drawn);
    Floats coverage = saturate(overlap * sharpness) * hn::Min(width, all(1.F));
    coverage = starts ? coverage * saturate(all(0.5F) + behind * sharpness)
                      : hn::IfThenZeroElse(behind < zero(), coverage);
    coverage = ends ? coverage * saturate(all(0.5F) - beyond * sharpness)
                    : hn::IfThenElseZero(beyond < zero(), coverage);
    blend(mode, cell, (first + change * t) * coverage);
  };
  Patch patch = patch_of(exposure, tile, index);
  patch.centre = {};
  const float reach = (std::max({from.width, to.width, 1.F}) + blur) / 2;
  for_each_vector(cells, patch, paint, Slab(from.centre, normal, reach, kCellSide));
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(draw_ribbon);

PaintKernel ribbon_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_ribbon), cap); }

}  // namespace mote
#endif
