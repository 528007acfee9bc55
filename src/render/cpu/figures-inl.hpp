// Analytic antialiasing of the figures. Each coverage function takes the offsets of pixel centres
// from the figure's centre, and returns the fraction of each pixel that is covered.

#if defined(MOTE_RASTER_FIGURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_FIGURES_INL
#undef MOTE_RASTER_FIGURES_INL
#else
#define MOTE_RASTER_FIGURES_INL
#endif

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/common/constants.hpp"
#include "render/cpu/cells-inl.hpp"
#include "render/cpu/strip.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// Rotates offsets into the quad's own axes.
HWY_INLINE Floats2 to_local(const QuadShape& shape, Floats dx, Floats dy) {
  const Floats cos = splat(shape.cos);
  const Floats sin = splat(shape.sin);
  return {dx * cos + dy * sin, dy * cos - dx * sin};
}

/// The overlap of a pixel's filter with a centred interval. An interval narrower than a pixel is
/// widened to one pixel and dimmed, so that it moves smoothly and does not jump between pixels.
class Coverage1D {
 public:
  Coverage1D(float length, float edge_width)
      : half_width_((std::max(length, 1.F) + edge_width) / 2),
        slope_(std::min(length, 1.F) / edge_width),
        peak_(std::min(length / edge_width, std::min(length, 1.F))) {}

  HWY_INLINE Floats operator()(Floats offset) const {
    return hn::Min(hn::Max((splat(half_width_) - hn::Abs(offset)) * splat(slope_), zero()),
                   splat(peak_));
  }

  /// The offset at which the coverage reaches 0.
  [[nodiscard]] float half_width() const { return half_width_; }

 private:
  float half_width_, slope_, peak_;
};

/// The exact area of a rectangle within each pixel.
struct AxisAlignedBox {
  Coverage1D x, y;

  AxisAlignedBox(float width, float height) : x(width, 1), y(height, 1) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const { return x(dx) * y(dy); }
};

struct OrientedBox {
  QuadShape shape;
  Coverage1D x, y;

  explicit OrientedBox(QuadShape quad)
      : shape(quad), x(shape.width, shape.edge_width()), y(shape.height, shape.edge_width()) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = to_local(shape, dx, dy);
    return x(at.x) * y(at.y);
  }
};

/// The radius at which a soft-edged disc has the area of a hard-edged one of `radius`.
inline float soft_radius(float radius) { return std::sqrt(radius * radius - kSoftEdgeVariance); }

/// The edge is a smoothstep of the squared distance, which keeps the area exact and needs no square
/// root. With a linear ramp, a small disc's brightness would vary by 5% as it crosses the pixels.
struct DiscCoverage {
  float slope, middle;

  explicit DiscCoverage(float diameter)
      : slope(1 / (diameter * kRoundEdgeWidth)), middle(0.5F + diameter * diameter / 4 * slope) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats inside = saturate(splat(middle) - (dx * dx + dy * dy) * splat(slope));
    return inside * inside * (splat(3.F) - (inside + inside));
  }
};

/// The distance to the edge is estimated as the implicit function over the length of its gradient.
struct EllipseCoverage {
  QuadShape shape;
  float inverse_x, inverse_y;

  explicit EllipseCoverage(QuadShape quad)
      : shape(quad),
        inverse_x(1 / soft_radius(shape.width / 2)),
        inverse_y(1 / soft_radius(shape.height / 2)) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = to_local(shape, dx, dy);
    const Floats2 q{at.x * splat(inverse_x), at.y * splat(inverse_y)};
    const Floats2 slope{q.x * splat(inverse_x), q.y * splat(inverse_y)};
    const Floats level = hn::Max(hn::Sqrt(q.x * q.x + q.y * q.y), splat(kMinDivisor));
    const Floats gradient_length =
        hn::Max(hn::Sqrt(slope.x * slope.x + slope.y * slope.y), splat(kMinGradient));
    return saturate(splat(0.5F) - level * (level - splat(1.F)) / gradient_length);
  }
};

struct GlowCoverage {
  QuadShape shape;
  float inverse_x, inverse_y, dim;

  explicit GlowCoverage(QuadShape quad)
      : shape(quad),
        inverse_x(2 / std::max(shape.width, kMinGlowSize)),
        inverse_y(2 / std::max(shape.height, kMinGlowSize)),
        dim(shape.width * inverse_x * shape.height * inverse_y / 4) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = to_local(shape, dx, dy);
    const Floats2 q{at.x * splat(inverse_x), at.y * splat(inverse_y)};
    const Floats inside = hn::Max(splat(1.F) - (q.x * q.x + q.y * q.y), zero());
    return inside * inside * (inside * splat(dim));
  }
};

struct CapsuleCoverage {
  QuadShape shape;
  DiscCoverage cap;
  float straight_x, straight_y;

  explicit CapsuleCoverage(QuadShape quad)
      : shape(quad),
        cap(std::min(shape.width, shape.height)),
        straight_x(std::max(shape.width - shape.height, 0.F) / 2),
        straight_y(std::max(shape.height - shape.width, 0.F) / 2) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = to_local(shape, dx, dy);
    const Floats x = hn::Max(hn::Abs(at.x) - splat(straight_x), zero());
    const Floats y = hn::Max(hn::Abs(at.y) - splat(straight_y), zero());
    return cap(x, y);
  }
};

/// How far a streak's opacity falls from its head to its tail.
inline float tail_fade(const QuadShape& shape) {
  return std::max(1 - shape.height / shape.width, 0.F);
}

template <class Body>
struct StreakCoverage {
  Body body;
  float middle, slope;

  StreakCoverage(Body coverage, const QuadShape& quad)
      : body(coverage), middle(1 - tail_fade(quad) / 2), slope(tail_fade(quad) / quad.width) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    return body(dx, dy) * saturate(splat(middle) + to_local(body.shape, dx, dy).x * splat(slope));
  }
};

/// The fraction of its quad that a solid figure fills.
inline float fill_ratio(Figure figure, const QuadShape& shape) {
  constexpr float kRound = std::numbers::pi_v<float> / 4;
  if (figure != Figure::streak) return figure == Figure::circle ? kRound : 1;
  const auto [thickness, length] = std::minmax(shape.width, shape.height);
  return 1 - (1 - kRound) * thickness / length;
}

/// An axis-aligned box with the fraction `fill` of the quad's area, and its long side along the
/// axis nearest to the quad's.
inline AxisAlignedBox to_axis_aligned(const QuadShape& shape, float fill) {
  const float sin_squared = shape.sin * shape.sin;
  const float width = shape.width + (shape.height - shape.width) * sin_squared;
  const float height = shape.height + (shape.width - shape.height) * sin_squared;
  const float shrink = std::sqrt(fill * shape.width * shape.height / (width * height));
  return {width * shrink, height * shrink};
}

/// Calls visit(coverage) with the coverage function that suits this figure at this size.
template <class Visit>
HWY_INLINE void with_coverage(Figure figure, const QuadShape& shape, Visit visit) {
  if (figure == Figure::glow) return visit(GlowCoverage(shape));
  const bool thin = std::min(shape.width, shape.height) < kMinFigureThickness;
  if (figure == Figure::circle && !thin) {
    return shape.width == shape.height ? visit(DiscCoverage(shape.width))
                                       : visit(EllipseCoverage(shape));
  }
  if (figure == Figure::streak && !thin) {
    return visit(StreakCoverage(CapsuleCoverage(shape), shape));
  }

  float fill = fill_ratio(figure, shape);
  if (std::max(shape.width, shape.height) < kMinFigureThickness) {
    // Too small to show its rotation or its tail.
    if (figure == Figure::streak) fill *= 1 - tail_fade(shape) / 2;
    return visit(to_axis_aligned(shape, fill));
  }
  QuadShape box = shape;
  (box.width > box.height ? box.height : box.width) *= fill;
  if (figure == Figure::streak) return visit(StreakCoverage(OrientedBox(box), shape));
  return box.sin == 0 ? visit(AxisAlignedBox(box.width, box.height)) : visit(OrientedBox(box));
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
