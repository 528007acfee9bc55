// Draws one segment of a ribbon: the trapezoid between two cross-sections.

#if defined(MOTE_RASTER_RIBBONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_RIBBONS_INL
#undef MOTE_RASTER_RIBBONS_INL
#else
#define MOTE_RASTER_RIBBONS_INL
#endif

#include <algorithm>
#include <cmath>

#include "render/common/constants.hpp"
#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

inline float dot_product(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

struct CrossSection {
  Vec2 center;  // in the tile's pixels
  Vec2 direction;
  float width;
  FloatColor color;
  bool open = false;  // an end with an antialiased edge, not a joint
  float cos = 1;      // of the angle between `direction` and the segment

  /// Points the cross-section along the segment's `axis`, and reduces its width to the part that is
  /// perpendicular to the axis.
  void align(Vec2 axis) {
    const float along = dot_product(direction, axis);
    if (std::abs(along) < kMinJointCos) {
      direction = axis;
      open = true;
      return;
    }
    if (along < 0) direction = {-direction.x, -direction.y};
    cos = std::abs(along);
    width *= cos;
  }

  /// How far pixels lie past the cross-section. The segments on both sides compute the same bits
  /// here, so each pixel belongs to exactly one of them.
  [[nodiscard]] HWY_INLINE Floats signed_distance(Floats x, Floats y) const {
    return (x - splat(center.x)) * splat(direction.x) + (y - splat(center.y)) * splat(direction.y);
  }

  /// The fraction of each pixel that lies past the cross-section.
  [[nodiscard]] HWY_INLINE Floats coverage_past(Floats distance, Floats edge_slope) const {
    return open ? saturate(splat(0.5F) + distance * edge_slope)
                : hn::IfThenZeroElse(distance < zero(), splat(1.F));
  }
};

HWY_INLINE CrossSection load_cross_section(const RasterContext& context, const Tile& tile,
                                           std::size_t index) {
  const Quad& quad = context.quads[index];
  return {position_in_tile(tile, context.view, quad),
          {context.bounds.cos[index], context.bounds.sin[index]},
          quad.width * context.view.scale,
          to_float_color(quad.color)};
}

/// The segment from quad `index` to the next. Its pixels are given in those of the tile.
struct RibbonSegment {
  HWY_INLINE RibbonSegment(const RasterContext& context, const Tile& tile, std::size_t index)
      : from(load_cross_section(context, tile, index)),
        to(load_cross_section(context, tile, index + 1)) {
    from.open = index == 0 || context.quads[index - 1].figure != Figure::ribbon;
    to.open = context.quads[index + 1].figure == Figure::ribbon_end;

    // A segment of zero length is the wedge that a turn opens between its neighbours.
    Vec2 axis{to.center.x - from.center.x, to.center.y - from.center.y};
    const float length = std::sqrt(dot_product(axis, axis));
    if (length < kMinSegmentLength) {
      axis = {from.direction.x + to.direction.x, from.direction.y + to.direction.y};
    }
    const float norm = length < kMinSegmentLength ? std::sqrt(dot_product(axis, axis)) : length;
    if (norm < kMinSegmentLength) return;
    axis = {axis.x / norm, axis.y / norm};
    from.align(axis);
    to.align(axis);
    normal = {-axis.y, axis.x};
    edge_width = std::abs(axis.x) + std::abs(axis.y);  // as in QuadShape
    edge_slope = 1 / edge_width;
  }

  [[nodiscard]] bool is_empty() const { return edge_width == 0; }

  [[nodiscard]] HWY_INLINE Strip bounding_strip() const {
    return {from.center, normal, (std::max({from.width, to.width, 1.F}) + edge_width) / 2,
            kCellSize};
  }

  struct Place {
    Floats fraction;  ///< Of the way along it, not clamped.
    Floats offset;    ///< Along the normal.
    Floats within;    ///< The share of the pixel between the two cross-sections.
  };

  [[nodiscard]] HWY_INLINE Place place_of(Floats x, Floats y) const {
    const Floats past_start = from.signed_distance(x, y);
    const Floats past_end = to.signed_distance(x, y);
    const Floats travelled = past_start * splat(to.cos);
    // A segment shorter than a pixel may have both its ends in one pixel.
    return {
        travelled / hn::Max(travelled - past_end * splat(from.cos), splat(kMinDivisor)),
        (x - splat(from.center.x)) * splat(normal.x) + (y - splat(from.center.y)) * splat(normal.y),
        from.coverage_past(past_start, splat(edge_slope)) -
            to.coverage_past(past_end, splat(edge_slope))};
  }

  [[nodiscard]] HWY_INLINE Floats width_at(Floats t) const {
    return splat(from.width) + splat(to.width - from.width) * t;
  }

  /// As in Coverage1D, a ribbon under a pixel wide is widened to one pixel and dimmed.
  [[nodiscard]] HWY_INLINE Floats coverage(Floats width, Floats offset, Floats within) const {
    const Floats drawn = hn::Max(width, splat(1.F));
    const Floats overlap =
        hn::Min((drawn + splat(edge_width)) * splat(0.5F) - hn::Abs(offset), drawn);
    const Floats strength = hn::Min(width, splat(1.F)) * hn::Max(within, zero());
    return saturate(overlap * splat(edge_slope)) * strength;
  }

  CrossSection from, to;
  Vec2 normal{};
  float edge_width = 0;
  float edge_slope = 0;
};

/// Blends the segment from quad `index` to the next into the cells of a tile.
HWY_NOINLINE HWY_FLATTEN inline void rasterise_ribbon(const RasterContext& context,
                                                      const Tile& tile, std::size_t index,
                                                      BlendRule rule, float* cells) {
  const RibbonSegment segment(context, tile, index);
  if (segment.is_empty()) return;
  const FloatColor& from = segment.from.color;
  const FloatColor& to = segment.to.color;
  const ColorLanes start_color = splat_color(from);
  const ColorLanes color_change =
      splat_color({to[0] - from[0], to[1] - from[1], to[2] - from[2], to[3] - from[3]});

  PixelArray<float> fractions, offsets, coverage;
  const auto setup = [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
    const RibbonSegment::Place place = segment.place_of(x, y);
    store(fractions + i, place.fraction);
    store(offsets + i, place.offset);
    store(coverage + i, place.within);
  };
  const auto compute_coverage = [&](std::size_t count) HWY_ATTR {
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats t = saturate(load(fractions + i));
      store(fractions + i, t);
      store(coverage + i,
            segment.coverage(segment.width_at(t), load(offsets + i), load(coverage + i)));
    }
  };
  const CellList list(clip_to_tile(context, tile, index), segment.bounding_strip());
  blend_in_runs(list, {}, rule, cells, setup, compute_coverage, [&](std::size_t i) HWY_ATTR {
    return (start_color + color_change * load(fractions + i)) * load(coverage + i);
  });
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
