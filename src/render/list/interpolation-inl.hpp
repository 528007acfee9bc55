// Interpolation: the state of particles at a time within the last step.

#if defined(MOTE_INTERPOLATION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_INTERPOLATION_INL
#undef MOTE_INTERPOLATION_INL
#else
#define MOTE_INTERPOLATION_INL
#endif

#include "sim/kernel/transform-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace sim::HWY_NAMESPACE;

/// Extrapolating back along the new velocity leads through the wall. This reflects the result to
/// the side that the particle came from.
HWY_INLINE Floats undo_bounce(Floats position, Floats origin, Floats limit, float restitution) {
  const Floats local = position - origin;
  const float factor = restitution > 1e-6F ? 1 / restitution : 0;
  return hn::IfThenElse(hn::Abs(local) > limit,
                        origin + reflect_in_bounds(local, limit, splat(kMaxSpeed), factor),
                        position);
}

/// The particles of a play() or burst() since the last step have no past to interpolate. Those
/// whose births were deferred were also spawned since, but they have an age.
HWY_INLINE Floats lane_steps_back(const Block& block, std::size_t i, float steps_back) {
  if (i + kLanes <= block.stepped) return splat(steps_back);
  const Floats slot = hn::Iota(kFloats, 0) + splat(static_cast<float>(i));
  const Mask has_past = hn::Or(slot<splat(static_cast<float>(block.stepped)),
                                    birth_step_fraction(load(block.words(kBirth) + i))>
                                   zero());
  return hn::IfThenElseZero(has_past, splat(steps_back));
}

/// The same, except that paused particles stay at the time when they were paused.
HWY_INLINE Floats lane_steps_back(const BlockView& view, const Block& block, std::size_t i,
                                  float steps_back) {
  const KernelContext& context = view.context;
  const Floats running = lane_steps_back(block, i, steps_back);
  if (!context.paused) return running;
  const Floats paused =
      gather_instance(context, context.instances->paused_steps_back, load(view.tag + i));
  return hn::IfThenElse(paused < zero(), running, paused);
}

/// `local` particles are drawn at their instance's new transform at once, but their stored
/// positions follow only at the next step.
HWY_INLINE bool has_pending_delta(const EmitterParams& params, const KernelContext& context) {
  return params.has(feature::kLocalSpace) && context.local_deltas_pending;
}

HWY_INLINE Floats2 apply_local_delta(const BlockView& view, std::size_t i, Floats2 position) {
  if (!has_pending_delta(view.params, view.context)) return position;
  return DeltaTransformLanes(view.context, load(view.tag + i)).point(position);
}

/// Takes back the bounces off the bounds that came after `position`.
MOTE_INLINE_NATIVE Floats2 undo_bounces(const BlockView& view, const Block& block, std::size_t i,
                                        Floats2 position, const LifeState& life) {
  const EmitterParams& params = view.params;
  const float fixed_size = params.motion.collision_size;
  const Floats2 limit = bounds_limit(
      params.motion.bounds,
      fixed_size >= 0 ? life.particle.value(fixed_size, params.motion.stored_collision_size)
                      : size_at(params, block, i, life));
  const float restitution = params.motion.bounds.restitution;
  const Floats2 origin = view.origin(i);
  const auto before_bounce = [&](Floats2 local) HWY_ATTR {
    return Floats2{undo_bounce(local.x, origin.x, limit.x, restitution),
                   undo_bounce(local.y, origin.y, limit.y, restitution)};
  };
  // If the instance has moved its bounds away from a particle, there is no bounce to undo.
  const auto is_inside = [&](Floats2 local) HWY_ATTR {
    return hn::And(hn::Abs(local.x - origin.x) <= limit.x + splat(0.01F),
                   hn::Abs(local.y - origin.y) <= limit.y + splat(0.01F));
  };
  const Floats2 end = apply_local_delta(view, i, view.position(i));
  if (!view.context.any_transformed)
    return select(is_inside(end), before_bounce(position), position);
  const TransformLanes transform(view.context, view.context.instances->transform,
                                 load(view.tag + i));
  const DeltaTransformLanes to_effect(origin, origin, transform.inverse());
  return select(is_inside(to_effect.point(end)),
                DeltaTransformLanes(origin, origin, transform)
                    .point(before_bounce(to_effect.point(position))),
                position);
}

/// The positions `back` steps before the end of the last step. `life` is the state at that time.
MOTE_INLINE_NATIVE Floats2 interpolated_position(const BlockView& view, const Block& block,
                                                 std::size_t i, Floats back,
                                                 const LifeState& life) {
  const EmitterParams& params = view.params;
  const Floats2 path =
      Vec2Column(block, params.layout.mean_velocity != 0 ? params.layout.mean_velocity : kVx).at(i);
  const Floats2 position =
      apply_local_delta(view, i, add_scaled(view.position(i), path, back * splat(-params.dt)));
  return params.has_bounds(Edge::bounce) ? undo_bounces(view, block, i, position, life) : position;
}

HWY_INLINE Floats sample_lifetime(const BlockView& view, std::size_t i) {
  const EmitterParams& params = view.params;
  return params.has(feature::kMortal)
             ? view.particle(i).sample(params.lifetime, RandomStream::lifetime)
             : splat(1e30F);
}

/// Positions and ages at the time that is drawn.
struct InterpolatedState {
  Floats2 position;
  Floats age;
  Floats t;  ///< The normalized age; negative if the particle is not yet born or already dead.
};

HWY_INLINE InterpolatedState interpolate(const BlockView& view, const Block& block, std::size_t i,
                                         Floats lifetime, float steps_back) {
  const Floats back = lane_steps_back(view, block, i, steps_back);
  const Floats age = view.age(i) - back;
  const Floats t =
      view.params.has(feature::kMortal) ? normalized_age(max_exact(age, zero()), lifetime) : zero();
  // Births are timed to a tick, so one that is due at this very time may be a tick late.
  const Mask absent = hn::Or(age < splat(-1.F / kTicksPerStep), age >= lifetime);
  return {interpolated_position(view, block, i, back, {view.particle(i), t, age}), age,
          hn::IfThenElse(absent, splat(-1.F), t)};
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
