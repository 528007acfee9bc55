// A particle's attributes, computed from its seed and age, for a vector of particles. See
// attributes.hpp.

#if defined(MOTE_ATTRIBUTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_ATTRIBUTES_INL
#undef MOTE_ATTRIBUTES_INL
#else
#define MOTE_ATTRIBUTES_INL
#endif

#include "sim/kernel/attributes.hpp"
#include "sim/kernel/curve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

/// The first or the second of the two numbers from 0 to 1 that pick a point of a shape.
HWY_INLINE Floats shape_unit(const ShapeParams& shape, const ParticleLanes& particle,
                             StoredIndex which) {
  if (shape.even) return as_floats(particle.stored_words(shape.stored.units + which));
  return random_unit(particle.seed, which == 0 ? RandomStream::shape_a : RandomStream::shape_b);
}

// These two are for a circle or a ring.
HWY_INLINE Floats sample_shape_angle(const ShapeParams& shape, const ParticleLanes& particle) {
  if (shape.arc.stored != 0) return particle.value(0, shape.arc.stored);
  return splat(shape.arc.low) + splat(shape.arc.width) * shape_unit(shape, particle, 0);
}

MOTE_INLINE_NATIVE Floats sample_shape_radius(const ShapeParams& shape,
                                              const ParticleLanes& particle) {
  const Floats radius = particle.value(shape.radius.low, shape.radius.stored);
  if (shape.type == ShapeType::circle) return radius * hn::Sqrt(shape_unit(shape, particle, 1));
  if (shape.radius.stored != 0 || shape.radius.width == 0) return radius;
  return radius + splat(shape.radius.width) * shape_unit(shape, particle, 1);
}

HWY_INLINE Words start_frame(const SpriteParams& sprite, const ParticleLanes& particle) {
  const auto [low, choices] = sprite.start_frame;
  const Words first = splat(static_cast<std::uint32_t>(low));
  if (choices == 1) return first;
  return first +
         random_index(particle.seed, RandomStream::frame, static_cast<std::uint32_t>(choices));
}

/// How many frames an animation has played. `t` is the normalized age, and `age` is in steps.
HWY_INLINE Floats frames_played(const LookParams& looks, const ParticleLanes& particle, Floats t,
                                Floats age) {
  return (looks.sprite.playback == Playback::life ? t : age) *
         particle.value(looks.sprite.frame_rate, looks.stored.frame_rate);
}

/// The frame that shows after a whole number of frames has been played.
HWY_INLINE Words frame_after(const SpriteParams& sprite, const ParticleLanes& particle,
                             Floats played) {
  const Floats count = splat(static_cast<float>(sprite.frames));
  if (sprite.playback != Playback::loop) played = hn::Min(played, count - splat(1.F));
  Floats frame = hn::Max(played, zero()) + to_floats(start_frame(sprite, particle));
  if (sprite.playback != Playback::once) frame = frame - hn::Floor(frame / count) * count;
  return to_words(hn::Min(hn::Max(frame, zero()), count - splat(1.F)));
}

HWY_INLINE Words sprite_frame(const LookParams& looks, const ParticleLanes& particle, Floats t,
                              Floats age) {
  if (looks.sprite.playback == Playback::random) return start_frame(looks.sprite, particle);
  return frame_after(looks.sprite, particle, hn::Floor(frames_played(looks, particle, t, age)));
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
  const Floats age = to_floats(steps & splat(kTrailStepMask));
  const Floats stride = splat(static_cast<float>(trail.stride));
  return age - hn::Floor(age / stride) * stride;
}

HWY_INLINE Floats normalized_age(Floats age, Floats lifetime) {
  return age / hn::Max(lifetime, splat(kMinLifetime));
}

/// What a curve over life needs to know of a vector of particles.
struct LifeState {
  ParticleLanes particle;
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
  const Floats at_birth = life.particle.sample(params.emission.angle, RandomStream::angle);
  return value_after_change(params, Quantity::angle, at_birth, life) - at_birth;
}

MOTE_INLINE_NATIVE Floats size_at(const EmitterParams& params, const Block& block, std::size_t slot,
                                  const LifeState& life) {
  const Floats at_birth = params.layout.size != 0
                              ? load(block.floats(params.layout.size) + slot)
                              : life.particle.sample(params.looks.size, RandomStream::size);
  return max_exact(value_after_change(params, Quantity::size, at_birth, life) *
                       evaluate(params.looks.size_curve, life.t, life.particle),
                   zero());
}

/// The place of each speed in `speed_range`, not clamped. `scale` is that of its instance.
HWY_INLINE Floats speed_share(const LookParams& looks, const ParticleLanes& particle,
                              Floats2 velocity, Floats scale) {
  const Floats low = particle.value(looks.min_speed, looks.stored.min_speed);
  const Floats high = particle.value(looks.max_speed, looks.stored.max_speed);
  return (hn::Sqrt(dot(velocity, velocity)) / scale - low) / hn::Max(high - low, splat(1e-6F));
}

/// What `size_over_speed` multiplies the size by.
HWY_NOINLINE inline Floats speed_growth(const LookParams& looks, const ParticleLanes& particle,
                                        const Floats2& velocity, const Floats& scale) {
  return max_exact(
      evaluate(looks.speed_size_curve, speed_share(looks, particle, velocity, scale), particle),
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
