// A particle's attributes, computed from its seed and age, for a vector of particles. See
// attributes.hpp.

#if defined(MOTE_ATTRIBUTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_ATTRIBUTES_INL
#undef MOTE_ATTRIBUTES_INL
#else
#define MOTE_ATTRIBUTES_INL
#endif

#include "base/simd-inl.hpp"
#include "sim/kernel/attributes.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

MOTE_INLINE_NATIVE Floats sample(RandomRange range, Words seed, RandomStream stream) {
  if (range.width == 0) return splat(range.low);
  return splat(range.low) + splat(range.width) * random_unit(seed, stream);
}

HWY_INLINE Words sample_mask_pixel(const ShapeMask& mask, Words seed) {
  return to_words(random_unit(seed, RandomStream::mask_pixel) * splat(mask.count()));
}

/// For a circle or a ring.
HWY_INLINE Floats sample_shape_radius(const EmitterParams& params, Words seed) {
  if (params.emission.shape.type == ShapeType::ring)
    return sample(params.emission.shape.radius, seed, RandomStream::shape_b);
  return splat(params.emission.shape.radius.low) *
         hn::Sqrt(random_unit(seed, RandomStream::shape_b));
}

/// `t` is the normalized age, and `age` is in steps.
HWY_INLINE Words sprite_frame(const SpriteParams& sprite, Words seed, Floats t, Floats age) {
  if (sprite.playback == Playback::random)
    return random_index(seed, RandomStream::frame, sprite.frames);
  const Floats count = splat(static_cast<float>(sprite.frames));
  Floats frame =
      hn::Floor((sprite.playback == Playback::life ? t : age) * splat(sprite.frame_rate));
  if (sprite.playback == Playback::loop) frame = frame - hn::Floor(frame / count) * count;
  return to_words(hn::Min(hn::Max(frame, zero()), count - splat(1.F)));
}

/// The fraction of its step of birth that a particle has lived through.
HWY_INLINE Floats birth_step_fraction(Words birth) {
  return to_floats(hn::AndNot(birth, splat(0xffffU))) * splat(0x1p-16F);
}

HWY_INLINE Words whole_steps(std::uint32_t now, Words birth, Words tag) {
  return (splat(now) - (hn::ShiftLeft<16>(tag) | hn::ShiftRight<16>(birth))) & splat(kAgeMask);
}

/// -1 for the particles that were born mirrored, and 1 for the others. See kBornMirrored.
HWY_INLINE Floats birth_mirror_sign(std::uint32_t now, Words birth, Words tag) {
  const Words steps = splat(now) - (hn::ShiftLeft<16>(tag) | hn::ShiftRight<16>(birth));
  return splat(1.F) ^ as_floats(hn::AndNot(splat(kAgeMask), steps));
}

HWY_INLINE Mask is_at_rest(Floats2 v) { return dot(v, v) < splat(kRestSpeed * kRestSpeed); }

/// The steps since a particle that is `steps` old last recorded a trail node.
HWY_INLINE Floats steps_since_trail_node(const TrailParams& trail, Words steps) {
  // Wrapping keeps the arithmetic exact, at the cost of one uneven interval every 2^23 steps.
  const Floats age = to_floats(steps & splat(0x7fffffU));
  const Floats stride = splat(static_cast<float>(trail.stride));
  return age - hn::Floor(age / stride) * stride;
}

HWY_INLINE Floats normalized_age(Floats age, Floats lifetime) {
  return age / hn::Max(lifetime, splat(kMinLifetime));
}

template <class Ramp>
HWY_INLINE Floats ramp_weight(const Ramp& ramp, Floats t) {
  return saturate((t - splat(ramp.start)) * splat(ramp.inverse_length));
}

MOTE_INLINE_NATIVE Floats evaluate(const RampCurve<1>& curve, Floats t) {
  Floats value = splat(curve.first[0]);
  for (const auto& ramp : curve.ramps) value = value + splat(ramp.rise[0]) * ramp_weight(ramp, t);
  return value;
}

/// What a curve over life needs to know of a vector of particles.
struct LifeState {
  Words seed;
  Floats t;    ///< The normalized age: 0 at birth and 1 at death.
  Floats age;  ///< In steps.
};

/// Defined in motion/over_life_kernel.cpp.
Floats apply_change(const ChangeParams& change, Floats at_birth, const LifeState& life);

HWY_INLINE Floats value_after_change(const EmitterParams& params, Quantity quantity,
                                     Floats at_birth, const LifeState& life) {
  const std::optional<ChangeParams>& change = params.change(quantity);
  return change ? apply_change(*change, at_birth, life) : at_birth;
}

/// How far `angle` has changed since birth, in turns.
HWY_INLINE Floats aim_change(const EmitterParams& params, const LifeState& life) {
  if (!params.change(Quantity::angle)) return zero();
  const Floats at_birth = sample(params.emission.angle, life.seed, RandomStream::angle);
  return value_after_change(params, Quantity::angle, at_birth, life) - at_birth;
}

MOTE_INLINE_NATIVE Floats size_at(const EmitterParams& params, const Block& block, std::size_t slot,
                                  const LifeState& life) {
  const Floats at_birth = params.layout.size != 0
                              ? load(block.floats(params.layout.size) + slot)
                              : sample(params.looks.size, life.seed, RandomStream::size);
  return max_exact(value_after_change(params, Quantity::size, at_birth, life) *
                       evaluate(params.looks.size_curve, life.t),
                   zero());
}

/// How far the centre of a disc can be from the origin before its rim touches the bounds.
HWY_INLINE Floats2 bounds_limit(const BoundsParams& bounds, Floats size) {
  const Floats radius = size * splat(0.5F);
  return {max_exact(splat(bounds.half_size.x) - radius, zero()),
          max_exact(splat(bounds.half_size.y) - radius, zero())};
}

/// One axis of a bounce between walls at -limit and limit. The penetration, up to `travel`, is
/// reflected back and scaled by `factor`.
HWY_INLINE Floats reflect_in_bounds(Floats position, Floats limit, Floats travel, float factor) {
  const Floats beyond = min_exact(hn::Abs(position) - limit, travel);
  const Floats distance = max_exact(limit - beyond * splat(factor), zero() - limit);
  return distance ^ (position & hn::SignBit(kFloats));
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
