// The first stage of shading: where each pixel lies within a figure, a shape, a sprite or a ribbon.

#if defined(MOTE_RASTER_FRAGMENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_FRAGMENTS_INL
#undef MOTE_RASTER_FRAGMENTS_INL
#else
#define MOTE_RASTER_FRAGMENTS_INL
#endif

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/cpu/ribbons-inl.hpp"
#include "render/cpu/sprites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// The pixels of one run of cells. Only the members that the batch needs are set.
struct Fragments {
  SpritePixels pixels;           ///< Their number, their offsets in a quad, and their coverage.
  PixelArray<float> u, v;        ///< From 0 to 1 across the quad.
  PixelArray<float> along;       ///< From 0 to 1 along a ribbon's segment.
  PixelArray<float> brightness;  ///< 1 in the middle of a figure or a line, and 0 at its edge.
};

/// A quad in the pixels of a tile.
struct PlacedQuad {
  TileQuad tile;
  QuadShape shape;
  float flip;  ///< -1 if it is upside down.
};

/// Without antialiasing, its sides are whole pixels and its corners lie on their grid.
HWY_INLINE PlacedQuad place_quad(const RasterContext& context, const Tile& tile, std::size_t index,
                                 bool antialias) {
  PlacedQuad placed{clip_to_tile(context, tile, index), quad_shape(context, index),
                    context.quads[index].height < 0 ? -1.F : 1.F};
  if (antialias) return placed;
  QuadShape& shape = placed.shape;
  shape.width = std::floor(shape.width + 0.5F);
  shape.height = std::floor(shape.height + 0.5F);
  const bool upright = std::abs(shape.cos) >= std::abs(shape.sin);
  const auto snapped = [](float center, float side, int origin) {
    return std::floor(center - side / 2 + 0.5F) + side / 2 - static_cast<float>(origin);
  };
  const Vec2 center = position_in_tile({}, context.view, context.quads[index]);
  placed.tile.center = {snapped(center.x, upright ? shape.width : shape.height, tile.left),
                        snapped(center.y, upright ? shape.height : shape.width, tile.top)};
  return placed;
}

/// `peak` where the coverage reaches half of that, and 0 elsewhere.
HWY_INLINE Floats hard_edge(Floats coverage, Floats peak) {
  return hn::IfThenElseZero(coverage + coverage >= peak, peak);
}

/// `across` runs from -1 to 1 over a line of this width.
HWY_INLINE Floats line_brightness(Floats across, Floats width) {
  const Floats profiled = unit_clamp((width - splat(kThinLineWidth)) *
                                     splat(1 / (kProfiledLineWidth - kThinLineWidth)));
  return splat(kThinLineBrightness) +
         (unit_clamp(splat(1.F) - hn::Abs(across)) - splat(kThinLineBrightness)) * profiled;
}

/// The signed distance to a ring or a regular polygon, which is stretched over the quad.
class ShapeCoverage {
 public:
  HWY_INLINE ShapeCoverage(const Shading& shading, const QuadShape& shape, float thickness)
      : shading_(shading),
        inverse_{2 / shape.width, 2 / shape.height},
        filled_(2 * thickness >= std::min(shape.width, shape.height)),
        thickness_(filled_ ? kMaxQuadSize : thickness),
        apothem_(is_polygon() ? hn::GetLane(cos_sin(splat(0.5F / sides())).x) : 1) {}

  [[nodiscard]] bool is_filled() const { return filled_; }

  /// Whether the cell about this offset from the centre may have any of the shape.
  [[nodiscard]] bool may_cover(Vec2 at) const {
    constexpr float kCellReach = 4;
    const float per_pixel = std::max(inverse_.x, inverse_.y);
    const Vec2 q{at.x * inverse_.x, at.y * inverse_.y};
    const float radius = std::sqrt(q.x * q.x + q.y * q.y);
    return radius < 1 + kCellReach * per_pixel &&
           radius > apothem_ - (thickness_ + kCellReach) * per_pixel;
  }

  HWY_INLINE void operator()(Floats2 at, Floats& coverage, Floats& brightness) const {
    const Floats half = splat(0.5F);
    const Floats2 q{at.x * splat(inverse_.x), at.y * splat(inverse_.y)};
    const Floats turns = is_polygon() || shading_.arc_length < 1 ? atan2_turns(q.x, q.y) : zero();
    Floats2 normal = q;
    if (is_polygon()) {
      const Floats side = hn::Floor((turns + splat(0.25F)) * splat(sides()));
      normal = cos_sin((side + half) * splat(1 / sides()) - splat(0.25F));
    } else {
      const Floats radius = hn::Sqrt(dot(q, q));
      normal =
          select(radius > splat(kMinDivisor),
                 scaled(q, splat(1.F) / hn::Max(radius, splat(kMinDivisor))), {splat(1.F), zero()});
    }
    const Floats level = dot(q, normal);
    const Floats2 slope{normal.x * splat(inverse_.x), normal.y * splat(inverse_.y)};
    const Floats depth =
        (splat(apothem_) - level) / hn::Max(hn::Sqrt(dot(slope, slope)), splat(kMinGradient));
    coverage = unit_clamp(half + depth) - unit_clamp(half + depth - splat(thickness_));
    brightness =
        filled_ ? unit_clamp(splat(1.F) - level * splat(1 / apothem_))
                : line_brightness(depth * splat(2 / std::max(thickness_, kMinDivisor)) - splat(1.F),
                                  splat(thickness_));
    if (shading_.arc_length >= 1) return;
    const Floats from_middle = turns - splat(shading_.arc_middle);
    const Floats to_end =
        splat(shading_.arc_length / 2) - hn::Abs(from_middle - hn::Floor(from_middle + half));
    coverage = coverage * unit_clamp(half + to_end * splat(2 * std::numbers::pi_v<float>) *
                                                hn::Sqrt(dot(at, at)));
  }

 private:
  [[nodiscard]] bool is_polygon() const { return shading_.shape == Shading::Shape::polygon; }
  [[nodiscard]] float sides() const { return std::max<float>(shading_.sides, 3); }

  const Shading& shading_;
  Vec2 inverse_;
  bool filled_;
  float thickness_;
  float apothem_;  ///< As a share of the radius.
};

/// Calls visit(i, dx, dy) for each vector of a run, where `i` is its index in a PixelArray.
template <class Visit>
HWY_INLINE void for_each_in_run(std::span<const std::uint8_t> run, Vec2 center, Visit visit) {
  for (std::size_t n = 0; n < run.size(); ++n) {
    for_each_vector(run[n], center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
      visit(n * kCellPixels + i, dx, dy);
    });
  }
}

/// Sets the offsets, and `u` and `v`.
HWY_NOINLINE inline void locate_in_quad(const PlacedQuad placed, std::span<const std::uint8_t> run,
                                        Fragments& to) {
  for_each_in_run(run, placed.tile.center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
    const Floats2 at = to_local(placed.shape, dx, dy);
    const Floats y = at.y * splat(placed.flip);
    store(to.pixels.x + i, at.x);
    store(to.pixels.y + i, y);
    store(to.u + i, at.x * splat(1 / placed.shape.width) + splat(0.5F));
    store(to.v + i, y * splat(1 / placed.shape.height) + splat(0.5F));
  });
}

// The next three follow locate_in_quad().

HWY_NOINLINE inline void cover_sprite(const QuadShape& shape, bool antialias, Fragments& to) {
  const OrientedBox outline(shape);
  for (std::size_t i = 0; i < to.pixels.count; i += kLanes) {
    const Floats coverage = outline.x(load(to.pixels.x + i)) * outline.y(load(to.pixels.y + i));
    store(to.pixels.coverage + i, antialias ? coverage : hard_edge(coverage, splat(1.F)));
  }
}

HWY_NOINLINE inline void cover_shape(const ShapeCoverage shape, bool antialias, Fragments& to) {
  for (std::size_t i = 0; i < to.pixels.count; i += kLanes) {
    Floats coverage = zero();
    Floats brightness = zero();
    shape({load(to.pixels.x + i), load(to.pixels.y + i)}, coverage, brightness);
    store(to.pixels.coverage + i, antialias ? coverage : hard_edge(coverage, splat(1.F)));
    store(to.brightness + i, brightness);
  }
}

HWY_NOINLINE inline void cover_figure(Figure figure, const PlacedQuad placed, bool antialias,
                                      std::span<const std::uint8_t> run, Fragments& to) {
  with_coverage(figure, placed.shape, [&](const auto coverage) HWY_ATTR {
    for_each_in_run(run, placed.tile.center, [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
      store(to.pixels.coverage + i, coverage(dx, dy));
    });
  });
  if (antialias || figure == Figure::glow) return;
  const float fade = figure == Figure::streak ? tail_fade(placed.shape) : 0;
  for (std::size_t i = 0; i < to.pixels.count; i += kLanes) {
    const Floats peak = unit_clamp(splat(1 - fade) + load(to.u + i) * splat(fade));
    store(to.pixels.coverage + i, hard_edge(load(to.pixels.coverage + i), peak));
  }
}

/// Follows cover_figure().
HWY_NOINLINE inline void light_figure(Figure figure, Fragments& to) {
  for (std::size_t i = 0; i < to.pixels.count; i += kLanes) {
    const Floats2 q{load(to.u + i) - splat(0.5F), load(to.v + i) - splat(0.5F)};
    const Floats radius =
        figure == Figure::circle ? hn::Sqrt(dot(q, q)) : hn::Max(hn::Abs(q.x), hn::Abs(q.y));
    const bool fades = figure == Figure::glow || figure == Figure::streak;
    store(to.brightness + i,
          fades ? load(to.pixels.coverage + i) : unit_clamp(splat(1.F) - (radius + radius)));
  }
}

/// Sets all but the offsets.
HWY_NOINLINE inline void cover_ribbon(const RibbonSegment segment, float first_u, float last_u,
                                      bool antialias, std::span<const std::uint8_t> run,
                                      Fragments& to) {
  for_each_in_run(run, {}, [&](std::size_t i, Floats x, Floats y) HWY_ATTR {
    const RibbonSegment::Place place = segment.place_of(x, y);
    const Floats t = unit_clamp(place.fraction);
    const Floats width = segment.width_at(t);
    const Floats coverage = segment.coverage(width, place.offset, place.within);
    const Floats aside = place.offset / hn::Max(width, splat(1.F));
    store(to.pixels.coverage + i, antialias ? coverage : hard_edge(coverage, splat(1.F)));
    store(to.along + i, t);
    store(to.u + i, splat(first_u) + splat(last_u - first_u) * t);
    store(to.v + i, splat(0.5F) - aside);
    store(to.brightness + i, line_brightness(aside + aside, width));
  });
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
