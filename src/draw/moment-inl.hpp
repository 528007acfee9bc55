// Particles at a time within the last step.

#if defined(MOTE_MOMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_MOMENT_INL
#undef MOTE_MOMENT_INL
#else
#define MOTE_MOMENT_INL
#endif

#include "sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Going back along the new velocity leads through the wall; the particle came from this side.
HWY_INLINE Floats before_bounce(Floats place, Floats origin, Floats limit, float restitution) {
  const Floats local = place - origin;
  const float factor = restitution > 1e-6F ? 1 / restitution : 0;
  return hn::IfThenElse(hn::Abs(local) > limit, origin + fold(local, limit, all(kFastest), factor),
                        place);
}

/// What came with a play since the last step has no past to go back to.
HWY_INLINE Floats steps_back_of(const Block& block, std::size_t i, float steps_back) {
  const Floats slot = hn::Iota(kFloats, 0) + all(static_cast<float>(i));
  return hn::IfThenElseZero(slot < all(static_cast<float>(block.stepped)), all(steps_back));
}

/// Where they were `back` steps before the end of their last, at the share `t` of their lives.
HWY_INLINE Pairs place_before(const Sweep& sweep, const Block& block, std::size_t i, Floats back,
                              Floats t) {
  const EmitterPlan& plan = sweep.plan;
  const Pairs path = ColumnPair(block, plan.layout.path != 0 ? plan.layout.path : kVx).at(i);
  const Pairs place = plus(sweep.place(i), path, back * all(-plan.h));
  if (!plan.bounds || plan.bounds->edge != Edge::bounce) return place;
  const Pairs limit = room_to_move(*plan.bounds, size_at(plan, block, i, load(sweep.key + i), t));
  const float restitution = plan.bounds->restitution;
  return {before_bounce(place.x, sweep.of_instance(sweep.world.origin_x, i), limit.x, restitution),
          before_bounce(place.y, sweep.of_instance(sweep.world.origin_y, i), limit.y, restitution)};
}

HWY_INLINE Floats life_of(const EmitterPlan& plan, Words key) {
  return plan.mortal ? pick(plan.life, key, Purpose::lifetime) : all(1e30F);
}

/// Where and how old particles are at the time that is drawn.
struct Moment {
  Pairs place;
  Floats age;
  Floats t;  ///< Negative for those not yet born or already dead.
};

HWY_INLINE Moment go_back(const Sweep& sweep, const Block& block, std::size_t i, Floats life,
                          float steps_back) {
  const Floats back = steps_back_of(block, i, steps_back);
  const Floats age = sweep.age(i) - back;
  const Floats t = sweep.plan.mortal ? progress(greater(age, zero()), life) : zero();
  // Births are timed to a tick, so one that is due at this very time may be a tick late.
  const Mask absent = hn::Or(age < all(-1.F / kTicksPerStep), age >= life);
  return {place_before(sweep, block, i, back, t), age, hn::IfThenElse(absent, all(-1.F), t)};
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
