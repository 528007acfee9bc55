// Draws the piece of a ribbon between two cross-sections.

#include <algorithm>
#include <cmath>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/strip_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/cells-inl.hpp"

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
  bool open = false;  // an end with a smooth edge, not a joint
  float cos = 1;      // of the angle between `ahead` and the piece

  /// Points it the way that the piece runs, and narrows it to its width at right angles to that.
  void face(Vec2 way) {
    const float along = dot(ahead, way);
    if (std::abs(along) < kSharpestJoint) {
      ahead = way;
      open = true;
      return;
    }
    if (along < 0) ahead = {-ahead.x, -ahead.y};
    cos = std::abs(along);
    width *= cos;
  }

  /// How far pixels lie past it. The pieces on both sides get the same bits here, so each pixel
  /// falls to exactly one of them.
  [[nodiscard]] HWY_INLINE Floats past(Floats x, Floats y) const {
    return (x - splat(centre.x)) * splat(ahead.x) + (y - splat(centre.y)) * splat(ahead.y);
  }

  /// The share of each pixel that lies past it.
  [[nodiscard]] HWY_INLINE Floats passed(Floats distance, Floats sharpness) const {
    return open ? saturate(splat(0.5F) + distance * sharpness)
                : hn::IfThenZeroElse(distance < zero(), splat(1.F));
  }
};

HWY_INLINE Section section_of(const Exposure& exposure, const PictureTile& tile,
                              std::size_t index) {
  const Quad& quad = exposure.quads[index];
  return {place_in(tile, exposure.view, quad),
          {exposure.footprints.cos[index], exposure.footprints.sin[index]},
          quad.width * exposure.view.scale,
          shade_of(quad.color)};
}

HWY_FLATTEN void draw_ribbon(const Exposure& exposure, const PictureTile& tile, std::size_t index,
                             Blend mode, float* cells) {
  Section from = section_of(exposure, tile, index);
  Section to = section_of(exposure, tile, index + 1);
  from.open = index == 0 || exposure.quads[index - 1].figure != Figure::ribbon;
  to.open = exposure.quads[index + 1].figure == Figure::ribbon_end;

  // A piece of no length is the wedge that a turn opens between its neighbours.
  Vec2 way{to.centre.x - from.centre.x, to.centre.y - from.centre.y};
  const float length = std::sqrt(dot(way, way));
  if (length < kShortestPiece) way = {from.ahead.x + to.ahead.x, from.ahead.y + to.ahead.y};
  const float norm = length < kShortestPiece ? std::sqrt(dot(way, way)) : length;
  if (norm < kShortestPiece) return;
  way = {way.x / norm, way.y / norm};
  from.face(way);
  to.face(way);

  const Vec2 normal{-way.y, way.x};
  const float growth = to.width - from.width;
  const float blur = std::abs(way.x) + std::abs(way.y);  // as for a Pose
  const Floats sharpness = splat(1 / blur);
  const Shades first = splat(from.color);
  const Shades change = splat(Shade{to.color[0] - from.color[0], to.color[1] - from.color[1],
                                    to.color[2] - from.color[2], to.color[3] - from.color[3]});

  Column<float> shares, asides, coverage;
  const auto locate = [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
    const Floats behind = from.past(x, y);
    const Floats beyond = to.past(x, y);
    const Floats gone = behind * splat(to.cos);
    store(shares + i, gone / hn::Max(gone - beyond * splat(from.cos), splat(1e-6F)));
    store(asides + i, hn::Abs((x - splat(from.centre.x)) * splat(normal.x) +
                              (y - splat(from.centre.y)) * splat(normal.y)));
    // A piece shorter than a pixel may have both its ends in one.
    store(coverage + i, from.passed(behind, sharpness) - to.passed(beyond, sharpness));
  };
  const auto cover = [&](std::size_t count) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats share = saturate(load(shares + i));
      const Floats width = splat(from.width) + splat(growth) * share;
      // As for an Interval: under a pixel wide, it is widened to one and dimmed.
      const Floats drawn = hn::Max(width, splat(1.F));
      const Floats overlap = hn::Min((drawn + splat(blur)) * splat(0.5F) - load(asides + i), drawn);
      const Floats strength = hn::Min(width, splat(1.F)) * hn::Max(load(coverage + i), zero());
      store(shares + i, share);
      store(coverage + i, saturate(overlap * sharpness) * strength);
    }
  };
  const float reach = (std::max({from.width, to.width, 1.F}) + blur) / 2;
  const CellList list(patch_of(exposure, tile, index), Slab(from.centre, normal, reach, kCellSide));
  paint_in_runs(list, {}, mode, cells, locate, cover, [&](std::size_t i) HWY_ATTR {
    return (first + change * load(shares + i)) * load(coverage + i);
  });
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(draw_ribbon);

PaintKernel strip_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_ribbon), cap); }

}  // namespace mote
#endif
