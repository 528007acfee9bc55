// The noise of the turbulence field.

#if defined(MOTE_CURL_NOISE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_CURL_NOISE_INL
#undef MOTE_CURL_NOISE_INL
#else
#define MOTE_CURL_NOISE_INL
#endif

#include <array>

#include "base/simd-inl.hpp"
#include "compile/motion_params.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

/// Perlin's quintic fade, 6t^5 - 15t^4 + 10t^3, whose first two derivatives are 0 at both ends.
HWY_INLINE Floats ease(Floats t) { return t * t * t * polynomial(t, 6.F, -15.F, 10.F); }
HWY_INLINE Floats ease_slope(Floats t) { return t * t * polynomial(t, 30.F, -60.F, 30.F); }

HWY_INLINE Floats lerp(Floats a, Floats b, Floats t) { return a + (b - a) * t; }

/// The curl of gradient noise, after Bridson, Hourihan and Nordenstam, "Curl-noise for procedural
/// fluid flow" (2007). A curl has no divergence, so it stirs particles without bunching them. Over
/// time, each lattice point's gradient blends from one random value to the next.
class CurlNoise {
 public:
  /// The top 8 bits of `phase` count patterns, and the rest is the blend to the next.
  HWY_INLINE void set_patterns(Words seed, Words phase, std::uint32_t patterns) {
    const Words next = hn::ShiftRight<24>(phase) + splat(1U);
    seed_ = begin_mix(mix(seed + hn::ShiftRight<24>(phase)));
    next_seed_ = begin_mix(mix(seed + hn::IfThenZeroElse(next == splat(patterns), next)));
  }

  static HWY_INLINE Floats blend_angle(Words phase) {
    return ease(to_floats(phase & splat(0xffffffU)) * splat(0x1p-24F)) * splat(0.25F);
  }

  /// Weights whose squares sum to 1 keep the strength constant through a blend.
  HWY_INLINE void set_blend(Floats angle) {
    const Floats2 weights = cos_sin(angle);
    weight_ = weights.x * splat(0x1p-31F);
    next_weight_ = weights.y * splat(0x1p-31F);
  }

  /// A point in the lattice. Its cell is a key for the hash.
  struct Place {
    Words cell;
    Floats u, v;
  };

  /// The position is in cells from `origin`.
  static HWY_INLINE Place locate(Floats x, Floats y, const compile::NoiseOrigin& origin) {
    x = clamp_abs(x, 1e9F) + splat(origin.within_cell.x);
    y = clamp_abs(y, 1e9F) + splat(origin.within_cell.y);
    const Words cell_x = to_words(hn::Floor(x));
    const Words cell_y = to_words(hn::Floor(y));
    return {cell_x * splat(kStepX) + cell_y * splat(kStepY) +
                splat(origin.cell_x * kStepX + origin.cell_y * kStepY),
            x - to_floats(cell_x), y - to_floats(cell_y)};
  }

  /// The gradients at the corners of a cell, row by row.
  using Corners = std::array<Floats2, 4>;

  [[nodiscard]] HWY_INLINE Corners gradients(Words cell) const {
    return {gradient(cell), gradient(cell + splat(kStepX)), gradient(cell + splat(kStepY)),
            gradient(cell + splat(kStepX + kStepY))};
  }

  static HWY_INLINE Floats2 curl(const Corners& corners, Floats u, Floats v) {
    const auto& [a, b, c, d] = corners;
    const Floats one = splat(1.F);
    const Floats at_a = a.x * u + a.y * v;
    const Floats at_b = b.x * (u - one) + b.y * v;
    const Floats at_c = c.x * u + c.y * (v - one);
    const Floats at_d = d.x * (u - one) + d.y * (v - one);
    const Floats s = ease(u);
    const Floats t = ease(v);
    const Floats along_x = lerp(lerp(a.x, b.x, s), lerp(c.x, d.x, s), t) +
                           ease_slope(u) * lerp(at_b - at_a, at_d - at_c, t);
    const Floats along_y = lerp(lerp(a.y, b.y, s), lerp(c.y, d.y, s), t) +
                           ease_slope(v) * lerp(at_c - at_a, at_d - at_b, s);
    return {along_y, zero() - along_x};
  }

 private:
  static constexpr std::uint32_t kStepX = 0x8da6b343U;
  static constexpr std::uint32_t kStepY = 0xd8163841U;

  [[nodiscard]] HWY_INLINE Floats2 gradient(Words cell) const {
    const Words key = begin_mix(cell);
    const Words now = end_mix(key ^ seed_);
    const Words next = end_mix(key ^ next_seed_);
    return {to_floats(now) * weight_ + to_floats(next) * next_weight_,
            to_floats(hn::ShiftLeft<16>(now)) * weight_ +
                to_floats(hn::ShiftLeft<16>(next)) * next_weight_};
  }

  Words seed_, next_seed_;
  Floats weight_, next_weight_;
};

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
