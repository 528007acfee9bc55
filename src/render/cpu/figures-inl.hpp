// How much of a pixel each figure covers. A figure is called with the offsets of pixel centres from
// its own centre, and gives their coverage in 0..1.

#if defined(MOTE_FIGURES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_FIGURES_INL
#undef MOTE_FIGURES_INL
#else
#define MOTE_FIGURES_INL
#endif

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/simd-inl.hpp"
#include "render/cpu/raster_kernels.hpp"
#include "render/cpu/slab.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Turns offsets into the quad's own axes.
HWY_INLINE Floats2 local(const Pose& pose, Floats dx, Floats dy) {
  const Floats cos = splat(pose.cos);
  const Floats sin = splat(pose.sin);
  return {dx * cos + dy * sin, dy * cos - dx * sin};
}

/// The overlap of a blurred pixel with a centred interval. One narrower than a pixel is widened to
/// a pixel and dimmed, so that it glides from pixel to pixel and does not hop.
class Interval {
 public:
  Interval(float length, float blur)
      : reach_((std::max(length, 1.F) + blur) / 2),
        slope_(std::min(length, 1.F) / blur),
        peak_(std::min(length / blur, std::min(length, 1.F))) {}

  HWY_INLINE Floats operator()(Floats offset) const {
    return hn::Min(hn::Max((splat(reach_) - hn::Abs(offset)) * splat(slope_), zero()),
                   splat(peak_));
  }

  /// The offset at which the overlap ends.
  [[nodiscard]] float reach() const { return reach_; }

 private:
  float reach_, slope_, peak_;
};

/// Exact: the area of the rectangle within the pixel.
struct UprightBox {
  Interval across, down;

  UprightBox(float width, float height) : across(width, 1), down(height, 1) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const { return across(dx) * down(dy); }
};

struct Box {
  Pose pose;
  Interval across, down;

  explicit Box(Pose shape)
      : pose(shape), across(shape.width, shape.blur()), down(shape.height, shape.blur()) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = local(pose, dx, dy);
    return across(at.x) * down(at.y);
  }
};

/// An edge that fades over one pixel encloses pi (r^2 + 1/12); this is the r that gives pi
/// radius^2.
inline float soft_radius(float radius) { return std::sqrt(radius * radius - 1.F / 12); }

/// The edge is eased over the square of the distance, which keeps the area exact and needs no root.
/// A straight ramp would let a small disc's light swing by a twentieth as it crosses the pixels.
struct Disc {
  float slope, middle;

  explicit Disc(float diameter)
      : slope(1 / (diameter * kRoundBlur)), middle(0.5F + diameter * diameter / 4 * slope) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats inside = saturate(splat(middle) - (dx * dx + dy * dy) * splat(slope));
    return inside * inside * (splat(3.F) - (inside + inside));
  }
};

/// The distance to the rim is estimated from the implicit form over the length of its gradient.
struct Ellipse {
  Pose pose;
  float per_x, per_y;

  explicit Ellipse(Pose shape)
      : pose(shape),
        per_x(1 / soft_radius(shape.width / 2)),
        per_y(1 / soft_radius(shape.height / 2)) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = local(pose, dx, dy);
    const Floats2 q{at.x * splat(per_x), at.y * splat(per_y)};
    const Floats2 slope{q.x * splat(per_x), q.y * splat(per_y)};
    const Floats level = hn::Max(hn::Sqrt(q.x * q.x + q.y * q.y), splat(1e-6F));
    const Floats steepness =
        hn::Max(hn::Sqrt(slope.x * slope.x + slope.y * slope.y), splat(1e-15F));
    return saturate(splat(0.5F) - level * (level - splat(1.F)) / steepness);
  }
};

struct Glow {
  Pose pose;
  float per_x, per_y, dim;

  explicit Glow(Pose shape)
      : pose(shape),
        per_x(2 / std::max(shape.width, kSmallestGlow)),
        per_y(2 / std::max(shape.height, kSmallestGlow)),
        dim(shape.width * per_x * shape.height * per_y / 4) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = local(pose, dx, dy);
    const Floats2 q{at.x * splat(per_x), at.y * splat(per_y)};
    const Floats inside = hn::Max(splat(1.F) - (q.x * q.x + q.y * q.y), zero());
    return inside * inside * (inside * splat(dim));
  }
};

struct Capsule {
  Pose pose;
  Disc cap;
  float straight_x, straight_y;

  explicit Capsule(Pose shape)
      : pose(shape),
        cap(std::min(shape.width, shape.height)),
        straight_x(std::max(shape.width - shape.height, 0.F) / 2),
        straight_y(std::max(shape.height - shape.width, 0.F) / 2) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    const Floats2 at = local(pose, dx, dy);
    const Floats x = hn::Max(hn::Abs(at.x) - splat(straight_x), zero());
    const Floats y = hn::Max(hn::Abs(at.y) - splat(straight_y), zero());
    return cap(x, y);
  }
};

/// How far a streak's opacity falls from its head to its tail.
inline float tail_fade(const Pose& pose) { return std::max(1 - pose.height / pose.width, 0.F); }

template <class Body>
struct Streak {
  Body body;
  float middle, slope;

  Streak(Body shape, const Pose& whole)
      : body(shape), middle(1 - tail_fade(whole) / 2), slope(tail_fade(whole) / whole.width) {}
  HWY_INLINE Floats operator()(Floats dx, Floats dy) const {
    return body(dx, dy) * saturate(splat(middle) + local(body.pose, dx, dy).x * splat(slope));
  }
};

/// The share of its quad that a solid figure fills.
inline float fill_of(Figure figure, const Pose& pose) {
  constexpr float kRound = std::numbers::pi_v<float> / 4;
  if (figure != Figure::streak) return figure == Figure::circle ? kRound : 1;
  const auto [thickness, length] = std::minmax(pose.width, pose.height);
  return 1 - (1 - kRound) * thickness / length;
}

/// A box with the share `fill` of the quad's area, and the lie of its long side.
inline UprightBox stood_upright(const Pose& pose, float fill) {
  const float turned = pose.sin * pose.sin;
  const float width = pose.width + (pose.height - pose.width) * turned;
  const float height = pose.height + (pose.width - pose.height) * turned;
  const float shrink = std::sqrt(fill * pose.width * pose.height / (width * height));
  return {width * shrink, height * shrink};
}

/// Calls paint(coverage) with the function that draws this figure best at this size.
template <class Paint>
HWY_INLINE void with_coverage(Figure figure, const Pose& pose, Paint paint) {
  if (figure == Figure::glow) return paint(Glow(pose));
  const bool thin = std::min(pose.width, pose.height) < kThinnestFigure;
  if (figure == Figure::circle && !thin) {
    return pose.width == pose.height ? paint(Disc(pose.width)) : paint(Ellipse(pose));
  }
  if (figure == Figure::streak && !thin) return paint(Streak(Capsule(pose), pose));

  float fill = fill_of(figure, pose);
  if (std::max(pose.width, pose.height) < kThinnestFigure) {
    // Too small to show its rotation or its tail.
    if (figure == Figure::streak) fill *= 1 - tail_fade(pose) / 2;
    return paint(stood_upright(pose, fill));
  }
  Pose box = pose;
  (box.width > box.height ? box.height : box.width) *= fill;
  if (figure == Figure::streak) return paint(Streak(Box(box), pose));
  return box.sin == 0 ? paint(UprightBox(box.width, box.height)) : paint(Box(box));
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
