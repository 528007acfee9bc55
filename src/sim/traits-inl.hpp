// What follows from a particle's key and age, for a vector of particles; see traits.hpp.

#if defined(MOTE_TRAITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TRAITS_INL
#undef MOTE_TRAITS_INL
#else
#define MOTE_TRAITS_INL
#endif

#include "base/simd-inl.hpp"
#include "sim/traits.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

MOTE_INLINE_NATIVE Floats pick(Spread spread, Words key, RandomStream purpose) {
  if (spread.width == 0) return splat(spread.low);
  return splat(spread.low) + splat(spread.width) * random_unit(key, purpose);
}

HWY_INLINE Words pick_spot(const StencilPlan& stencil, Words key) {
  return to_words(random_unit(key, RandomStream::spot) * splat(stencil.count()));
}

/// For a circle or a ring.
HWY_INLINE Floats radius_in_shape(const EmitterPlan& plan, Words key) {
  if (plan.source->shape.type == ShapeType::ring)
    return pick(plan.radius, key, RandomStream::shape_b);
  return splat(plan.radius.low) * hn::Sqrt(random_unit(key, RandomStream::shape_b));
}

/// `t` is the share of its life that has passed, and `age` is in steps.
HWY_INLINE Words frame_at(const SpritePlan& sprite, Words key, Floats t, Floats age) {
  if (sprite.play == Playback::random) return random_index(key, RandomStream::frame, sprite.count);
  const Floats count = splat(static_cast<float>(sprite.count));
  Floats frame = hn::Floor((sprite.play == Playback::life ? t : age) * splat(sprite.pace));
  if (sprite.play == Playback::loop) frame = frame - hn::Floor(frame / count) * count;
  return to_words(hn::Min(hn::Max(frame, zero()), count - splat(1.F)));
}

/// The part of its first step that a particle lived through.
HWY_INLINE Floats first_step_share(Words birth) {
  return to_floats(hn::AndNot(birth, splat(0xffffU))) * splat(0x1p-16F);
}

HWY_INLINE Words whole_steps(std::uint32_t now, Words birth, Words tag) {
  return (splat(now) - (hn::ShiftLeft<16>(tag) | hn::ShiftRight<16>(birth))) & splat(kAgeMask);
}

/// The steps since a particle that is `steps` old last added to its trail.
HWY_INLINE Floats since_last_node(const TrailPlan& trail, Words steps) {
  // Wrapping keeps the arithmetic exact, at the cost of one odd gap every 2^23 steps.
  const Floats age = to_floats(steps & splat(0x7fffffU));
  const Floats stride = splat(static_cast<float>(trail.stride));
  return age - hn::Floor(age / stride) * stride;
}

HWY_INLINE Floats progress(Floats age, Floats life) {
  return age / hn::Max(life, splat(kShortestLife));
}

template <class Ramp>
HWY_INLINE Floats ramp_share(const Ramp& ramp, Floats t) {
  return saturate((t - splat(ramp.start)) * splat(ramp.per_t));
}

MOTE_INLINE_NATIVE Floats evaluate(const Ramps<1>& curve, Floats t) {
  Floats value = splat(curve.first[0]);
  for (const auto& ramp : curve.ramps) value = value + splat(ramp.rise[0]) * ramp_share(ramp, t);
  return value;
}

/// Particles at some age.
struct Lives {
  Words key;
  Floats t;    ///< The share of their lives that has passed.
  Floats age;  ///< In steps.
};

/// Defined in course_kernel.cpp.
Floats apply_change(const ChangePlan& change, Floats at_birth, const Lives& lives);

HWY_INLINE Floats changed(const EmitterPlan& plan, Quantity quantity, Floats at_birth,
                          const Lives& lives) {
  const std::optional<ChangePlan>& change = plan.change(quantity);
  return change ? apply_change(*change, at_birth, lives) : at_birth;
}

/// How far their `angle` has changed, in turns.
HWY_INLINE Floats steering(const EmitterPlan& plan, const Lives& lives) {
  if (!plan.change(Quantity::angle)) return zero();
  const Floats at_birth = pick(plan.angle, lives.key, RandomStream::angle);
  return changed(plan, Quantity::angle, at_birth, lives) - at_birth;
}

MOTE_INLINE_NATIVE Floats size_at(const EmitterPlan& plan, const Block& block, std::size_t slot,
                                  const Lives& lives) {
  const Floats at_birth = plan.layout.size != 0 ? load(block.floats(plan.layout.size) + slot)
                                                : pick(plan.size, lives.key, RandomStream::size);
  return max_exact(
      changed(plan, Quantity::size, at_birth, lives) * evaluate(plan.size_curve, lives.t), zero());
}

/// How far the centre of a disc may get from the origin before its rim meets a wall.
HWY_INLINE Floats2 room_to_move(const BoundsPlan& bounds, Floats size) {
  const Floats radius = size * splat(0.5F);
  return {max_exact(splat(bounds.half.x) - radius, zero()),
          max_exact(splat(bounds.half.y) - radius, zero())};
}

/// One axis of a bounce between walls at -limit and limit: what lies beyond a wall is folded back
/// and scaled by `factor`. No more than `travel` of it counts.
HWY_INLINE Floats fold(Floats place, Floats limit, Floats travel, float factor) {
  const Floats beyond = min_exact(hn::Abs(place) - limit, travel);
  const Floats distance = max_exact(limit - beyond * splat(factor), zero() - limit);
  return distance ^ (place & hn::SignBit(kFloats));
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
