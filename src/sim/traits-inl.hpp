// What follows from a particle's key and age, for a vector of particles; see traits.hpp.

#if defined(MOTE_TRAITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TRAITS_INL
#undef MOTE_TRAITS_INL
#else
#define MOTE_TRAITS_INL
#endif

#include "lanes-inl.hpp"
#include "traits.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

HWY_INLINE Floats pick(Spread spread, Words key, Purpose purpose) {
  if (spread.width == 0) return all(spread.low);
  return all(spread.low) + all(spread.width) * random_unit(key, purpose);
}

/// The part of its first step that a particle lived through.
HWY_INLINE Floats first_step_share(Words birth) {
  return to_floats(hn::AndNot(birth, all(0xffffU))) * all(0x1p-16F);
}

HWY_INLINE Words whole_steps(std::uint32_t now, Words birth, Words tag) {
  return (all(now) - (hn::ShiftLeft<16>(tag) | hn::ShiftRight<16>(birth))) & all(kAgeMask);
}

HWY_INLINE Floats progress(Floats age, Floats life) {
  return age / hn::Max(life, all(kShortestLife));
}

template <class Ramp>
HWY_INLINE Floats ramp_share(const Ramp& ramp, Floats t) {
  return saturate((t - all(ramp.start)) * all(ramp.per_t));
}

HWY_INLINE Floats evaluate(const Ramps<1>& curve, Floats t) {
  Floats value = all(curve.first[0]);
  for (const auto& ramp : curve.ramps) value = value + all(ramp.rise[0]) * ramp_share(ramp, t);
  return value;
}

HWY_INLINE Floats size_at(const EmitterPlan& plan, const Block& block, std::size_t slot, Words key,
                          Floats t) {
  const Floats at_birth = plan.layout.size != 0 ? load(block.floats(plan.layout.size) + slot)
                                                : pick(plan.size, key, Purpose::size);
  return greater(at_birth * evaluate(plan.size_curve, t), zero());
}

/// How far the centre of a disc may get from the origin before its rim meets a wall.
HWY_INLINE Pairs room_to_move(const BoundsPlan& bounds, Floats size) {
  const Floats radius = size * all(0.5F);
  return {greater(all(bounds.half.x) - radius, zero()),
          greater(all(bounds.half.y) - radius, zero())};
}

/// One axis of a bounce between walls at -limit and limit: what lies beyond a wall is folded back
/// and scaled by `factor`. No more than `travel` of it counts.
HWY_INLINE Floats fold(Floats place, Floats limit, Floats travel, float factor) {
  const Floats beyond = lesser(hn::Abs(place) - limit, travel);
  const Floats distance = greater(limit - beyond * all(factor), zero() - limit);
  return distance ^ (place & hn::SignBit(kFloats));
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
