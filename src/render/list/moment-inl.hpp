// Particles at a time within the last step.

#if defined(MOTE_MOMENT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_MOMENT_INL
#undef MOTE_MOMENT_INL
#else
#define MOTE_MOMENT_INL
#endif

#include "sim/frame-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// Going back along the new velocity leads through the wall; the particle came from this side.
HWY_INLINE Floats before_bounce(Floats place, Floats origin, Floats limit, float restitution) {
  const Floats local = place - origin;
  const float factor = restitution > 1e-6F ? 1 / restitution : 0;
  return hn::IfThenElse(hn::Abs(local) > limit,
                        origin + fold(local, limit, splat(kFastest), factor), place);
}

/// What came with a play since the last step has no past to go back to.
HWY_INLINE Floats steps_back_of(const Block& block, std::size_t i, float steps_back) {
  const Floats slot = hn::Iota(kFloats, 0) + splat(static_cast<float>(i));
  return hn::IfThenElseZero(slot < splat(static_cast<float>(block.stepped)), splat(steps_back));
}

/// The same, but that the paused stay at the time when they were paused.
HWY_INLINE Floats steps_back_of(const Sweep& sweep, const Block& block, std::size_t i,
                                float steps_back) {
  const Surroundings& world = sweep.world;
  if (!world.paused) return steps_back_of(block, i, steps_back);
  return of_instance(world, world.stances->held_back, load(sweep.tag + i));
}

/// Those in `local` space follow their instances at once, and in the state only at the next step.
HWY_INLINE bool lags_behind(const EmitterPlan& plan, const Surroundings& world) {
  return plan.local && world.carrying;
}

HWY_INLINE Floats2 followed(const Sweep& sweep, std::size_t i, Floats2 place) {
  if (!lags_behind(sweep.plan, sweep.world)) return place;
  return CarryLanes(sweep.world, load(sweep.tag + i)).point(place);
}

/// Where they were `back` steps before the end of their last, at that point of their lives.
MOTE_INLINE_NATIVE Floats2 place_before(const Sweep& sweep, const Block& block, std::size_t i,
                                        Floats back, const Lives& lives) {
  const EmitterPlan& plan = sweep.plan;
  const Floats2 path = ColumnPair(block, plan.layout.path != 0 ? plan.layout.path : kVx).at(i);
  const Floats2 place = followed(sweep, i, add_scaled(sweep.place(i), path, back * splat(-plan.h)));
  if (!plan.bounds || plan.bounds->edge != Edge::bounce) return place;
  const Floats2 limit = room_to_move(*plan.bounds, size_at(plan, block, i, lives));
  const float restitution = plan.bounds->restitution;
  const Floats2 origin = sweep.origin(i);
  const auto unfolded = [&](Floats2 own) HWY_ATTR {
    return Floats2{before_bounce(own.x, origin.x, limit.x, restitution),
                   before_bounce(own.y, origin.y, limit.y, restitution)};
  };
  // One that its instance's walls have moved away from since the step has no bounce to undo.
  const auto is_inside = [&](Floats2 own) HWY_ATTR {
    return hn::And(hn::Abs(own.x - origin.x) <= limit.x + splat(0.01F),
                   hn::Abs(own.y - origin.y) <= limit.y + splat(0.01F));
  };
  const Floats2 end = followed(sweep, i, sweep.place(i));
  if (!sweep.world.framed) return select(is_inside(end), unfolded(place), place);
  const FrameLanes frame(sweep.world, sweep.world.stances->frame, load(sweep.tag + i));
  const CarryLanes inward(origin, origin, frame.inverse());
  return select(is_inside(inward.point(end)),
                CarryLanes(origin, origin, frame).point(unfolded(inward.point(place))), place);
}

HWY_INLINE Floats life_of(const EmitterPlan& plan, Words key) {
  return plan.mortal ? pick(plan.life, key, RandomStream::lifetime) : splat(1e30F);
}

/// Where and how old particles are at the time that is drawn.
struct Moment {
  Floats2 place;
  Floats age;
  Floats t;  ///< Negative for those not yet born or already dead.
};

HWY_INLINE Moment go_back(const Sweep& sweep, const Block& block, std::size_t i, Floats life,
                          float steps_back) {
  const Floats back = steps_back_of(sweep, block, i, steps_back);
  const Floats age = sweep.age(i) - back;
  const Floats t = sweep.plan.mortal ? progress(max_exact(age, zero()), life) : zero();
  // Births are timed to a tick, so one that is due at this very time may be a tick late.
  const Mask absent = hn::Or(age < splat(-1.F / kTicksPerStep), age >= life);
  return {place_before(sweep, block, i, back, {load(sweep.key + i), t, age}), age,
          hn::IfThenElse(absent, splat(-1.F), t)};
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
