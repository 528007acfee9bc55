// One step of a block: forces, integration, collisions and deaths.

#include "sim/motion/move_kernel.hpp"

#include <bit>
#include <functional>

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/move_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/collide/collide-inl.hpp"
#include "sim/kernel/transform-inl.hpp"
#include "sim/motion/expiry-inl.hpp"
#include "sim/motion/forces-inl.hpp"
#include "sim/motion/over_life-inl.hpp"
#include "sim/motion/steering-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

/// Semi-implicit Euler. Without kForces the acceleration is gravity alone, and `forces` is null.
/// `mean`, which needs kWithMean, also gets the new velocity.
template <bool kNewborn, bool kForces, bool kWithMean = false, bool kDrivenDrag = false>
void integrate(const BlockView view, const Vec2Array* forces, const BlockPrefetcher prefetcher,
               [[maybe_unused]] const Vec2Column mean) {
  const float h = view.params.dt;
  const Vec2 gravity = view.params.motion.gravity;
  const float step_drag = view.params.motion.drag_factor;
  const float log2_drag = view.params.motion.log2_drag_factor;

  for (std::size_t first = view.begin; first < view.end; first += kGroupSize) {
    if constexpr (!kNewborn) prefetcher.fetch<kX, kY, kVx, kVy>(first);
    HWY_UNROLL(4)
    for (std::size_t lane = 0; lane < kGroupSize; lane += kLanes) {
      const std::size_t i = first + lane;
      const Floats dt = kNewborn ? view.time_step(i, true) : splat(h);
      Floats drag = splat(kNewborn ? log2_drag : step_drag);
      if constexpr (kDrivenDrag)
        drag = view.force(kNewborn ? &ForceParams::log2_drag_factor : &ForceParams::drag_factor, i);
      if constexpr (kNewborn) drag = exp2(birth_step_fraction(load(view.birth + i)) * drag);
      const Floats2 a = kForces ? forces->at(i) : Floats2{splat(gravity.x), splat(gravity.y)};
      Floats vx = flush_tiny((load(view.vx + i) + a.x * dt) * drag);
      Floats vy = flush_tiny((load(view.vy + i) + a.y * dt) * drag);
      if constexpr (kForces) {
        vx = clamp_abs(vx, kMaxSpeed);
        vy = clamp_abs(vy, kMaxSpeed);
      }
      store(view.vx + i, vx);
      store(view.vy + i, vy);
      if constexpr (kWithMean) mean.set(i, {vx, vy});
      store(view.x + i, load(view.x + i) + vx * dt);
      store(view.y + i, load(view.y + i) + vy * dt);
    }
  }
}

/// The same bits in one pass, where a driven gravity and drag are the only forces.
template <bool kSoleInstance>
HWY_NOINLINE void integrate_driven_fall(const BlockView view, const BlockPrefetcher prefetcher) {
  static_assert(offsetof(ForceParams, drag_factor) == offsetof(ForceParams, gravity) + 8);
  const Floats dt = splat(view.params.dt);
  const auto* const table = reinterpret_cast<const std::uint32_t*>(&view.live().forces.gravity);
  const std::size_t stride = view.context.live->emitters.stride_in_words();
  const auto forces_at = [&](std::size_t i) HWY_ATTR {
    return gather_triples([&](std::size_t lane) {
      return table + stride * (kSoleInstance ? static_cast<std::size_t>(view.context.sole_instance)
                                             : view.tag[i + lane] >> 16);
    });
  };
  WordTriples forces = forces_at(view.begin);
  for (std::size_t first = view.begin; first < view.end; first += kGroupSize) {
    prefetcher.fetch<kX, kY, kVx, kVy>(first);
    HWY_UNROLL(4)
    for (std::size_t i = first; i < first + kGroupSize; i += kLanes) {
      if constexpr (!kSoleInstance) forces = forces_at(i);
      const auto advance = [&](float* x, float* v, Words gravity) HWY_ATTR {
        const Floats gain = (zero() + as_floats(gravity)) * dt;
        const Floats next =
            clamp_abs(flush_tiny((load(v + i) + gain) * as_floats(forces.third)), kMaxSpeed);
        store(v + i, next);
        store(x + i, load(x + i) + next * dt);
      };
      advance(view.x, view.vx, forces.first);
      advance(view.y, view.vy, forces.second);
    }
  }
}

/// Tests the whole path of the step, so that fast particles cannot tunnel through `kill_radius`.
HWY_NOINLINE void kill_near_field(const FieldParams field, const BlockView view,
                                  const Vec2Array& origin, bool newborn, SlotMask& dying) {
  mark_slots(view, dying, [&](std::size_t i) HWY_ATTR {
    const Floats dt = view.time_step(i, newborn);
    const Floats2 move{load(view.vx + i) * dt, load(view.vy + i) * dt};
    const Floats2 at{load(view.x + i), load(view.y + i)};
    const Floats2 center = view.field_center(field, i);
    const FieldLanes lanes{field, view, i, field.driven};
    const Floats radius_squared = lanes(&FieldParams::kill_radius_squared);
    const Floats2 d{clamp_abs(at.x - load(origin.x + i) - center.x, 1e15F),
                    clamp_abs(at.y - load(origin.y + i) - center.y, 1e15F)};
    const Floats length_squared = hn::Max(move.x * move.x + move.y * move.y, splat(1e-20F));
    const Floats back =
        min_exact(max_exact((d.x * move.x + d.y * move.y) / length_squared, zero()), splat(1.F));
    const Floats2 miss{d.x - move.x * back, d.y - move.y * back};
    Mask hit = miss.x * miss.x + miss.y * miss.y <= radius_squared;
    if (field.driven || field.min_age > 0) {
      hit = hn::And(hn::And(hit, radius_squared > zero()),
                    view.age(i) >= lanes(&FieldParams::min_age));
    }
    store(view.x + i, hn::IfThenElse(hit, at.x - move.x * back, at.x));
    store(view.y + i, hn::IfThenElse(hit, at.y - move.y * back, at.y));
    return hit;
  });
}

void kill_near_fields(std::span<const FieldParams> fields, const BlockView& view,
                      const Vec2Array& origin, bool newborn, SlotMask& dying) {
  for (const FieldParams& field : fields) {
    if (field.kill_radius_squared == 0 || (field.mask & view.params.motion.mask) == 0) continue;
    kill_near_field(field, view, origin, newborn, dying);
  }
}

void kill_near_world_fields(const BlockView& view, const Block& block, bool newborn,
                            SlotMask& dying) {
  if (view.context.world_fields.empty()) return;
  const KernelContext at_origin = world_object_context(view.context);
  kill_near_fields(view.context.world_fields, BlockView(view.params, at_origin, block, view.begin),
                   kNoOrigins, newborn, dying);
}

void mark_periodic_events(const BlockView view, const float per_step, SlotMask& event_due) {
  mark_slots(view, event_due, [&](std::size_t i) HWY_ATTR {
    const Words steps = whole_steps(view.context.now, load(view.birth + i), load(view.tag + i));
    const Floats before = to_floats(steps - splat(1U)) + birth_step_fraction(load(view.birth + i));
    return hn::Floor(view.age(i) * splat(per_step)) >
           hn::Floor(hn::Max(before, zero()) * splat(per_step));
  });
}

/// Keeps only the bits of live particles from slot `begin` on.
HWY_INLINE SlotMask restrict_to_moved(SlotMask marks, const Block& block, std::size_t begin) {
  combine_masks(marks, block.alive, std::bit_and());
  if (begin == 0) return marks;
  std::fill_n(marks.begin(), begin / kGroupSize, 0);
  marks[begin / kGroupSize] &= static_cast<std::uint16_t>(0xffffU << begin % kGroupSize);
  return marks;
}

void remove_dying(Block& block, const SlotMask& dying) {
  combine_masks(block.died, dying, std::bit_or());
  combine_masks(block.alive, dying, std::bit_xor());
  int deaths = 0;
  for (const std::uint64_t bits : bit_cast<std::array<std::uint64_t, sizeof dying / 8>>(dying)) {
    deaths += std::popcount(bits);
  }
  block.live = static_cast<std::uint16_t>(block.live - deaths);
  block.died_count = static_cast<std::uint16_t>(block.died_count + deaths);
}

/// The first half kick and the drift of the leapfrog. A newborn has no acceleration yet.
void leapfrog_drift(const BlockView view, const Block& block, bool newborn) {
  const Vec2Column acceleration(block, view.params.layout.acceleration);
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats2 v =
        clamp_velocity(add_scaled(view.velocity(i), acceleration.at(i), splat(view.params.dt / 2)));
    Vec2Column(block, kVx).set(i, v);
    Vec2Column(block, kX).set(i, add_scaled(view.position(i), v, view.time_step(i, newborn)));
  }
}

void copy_columns(const BlockView& view, const Vec2Column from, const Vec2Column to) {
  for (std::size_t i = view.begin; i < view.end; i += kLanes) to.set(i, from.at(i));
}

/// A particle records a trail node every `stride` steps of its age.
void extend_trails(const BlockView view, const Block& block) {
  const TrailParams& trail = view.params.looks.trail;
  const std::size_t first = view.params.layout.trail;
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Words steps = whole_steps(view.context.now, load(view.birth + i), load(view.tag + i));
    const Mask event_due = steps_since_trail_node(trail, steps) == zero();
    if (hn::AllFalse(kFloats, event_due)) continue;
    Floats2 newer = view.position(i);
    for (std::size_t node = 0; node < trail.nodes; ++node) {
      const Vec2Column column(block, first + 2 * node);
      const Floats2 older = column.at(i);
      column.set(i, select(event_due, newer, older));
      newer = older;
    }
  }
}

/// Moves the latest trail node of a particle that has bounced to the point of the bounce, which is
/// where its paths before and after meet.
void pin_trails_to_bounces(const BlockView view, const Block& block, const StepStart& start,
                           const SlotMask& impacted) {
  const Vec2Column latest(block, view.params.layout.trail);
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Floats dt = splat(view.params.dt);
    const Floats2 before = start.velocity.at(i);
    const Floats2 after = view.velocity(i);
    const Floats2 change = subtract(before, after);
    const Floats change_squared = dot(change, change);
    Mask sharp = change_squared > dot(before, before) * splat(0.1F);
    if (!view.params.has_bounds(Edge::bounce)) {
      sharp = hn::And(sharp, mask_of_bits(lane_bits(impacted[i / kGroupSize], i % kGroupSize)));
    }
    if (hn::AllFalse(kFloats, sharp)) continue;
    const Floats2 move = subtract(view.position(i), start.position.at(i));
    const Floats until = dot(add_scaled(move, after, zero() - dt), change) / change_squared;
    const Mask bounced = hn::And(sharp, until > dt * splat(0.01F));
    const Floats2 corner = add_scaled(view.position(i), after, min_exact(until, dt) - dt);
    latest.set(i, select(bounced, corner, latest.at(i)));
  }
}

/// Records the direction of the particles that this step has stopped. The pair solvers can stop a
/// particle later in the step, so for their particles it is always recorded.
void record_rest_directions(const BlockView view, const Block& block, const Vec2Array& before) {
  const Vec2Column direction(block, view.params.layout.rest_direction);
  const bool always = view.params.has(feature::kGravitation | feature::kContacts | feature::kFluid);
  for (std::size_t i = view.begin; i < view.end; i += kLanes) {
    const Mask at_rest = always ? hn::FirstN(kFloats, kLanes) : is_at_rest(view.velocity(i));
    if (hn::AllFalse(kFloats, at_rest)) continue;
    const Mask stopped = hn::AndNot(is_at_rest(before.at(i)), at_rest);
    direction.set(i, select(stopped, normalize(before.at(i)), direction.at(i)));
  }
}

/// Wrapping comes after all the colliders. The path beyond the edge may still pass a `kill_radius`.
void wrap_and_kill(const BlockView& view, const Block& block, bool newborn, SlotMask& dying) {
  {
    const EffectSpaceScope effect_space(view, block, nullptr, nullptr);
    Vec2Array origin;
    gather_origins(view, origin);
    wrap_around_bounds(view, block, origin);
    kill_near_fields(view.params.motion.fields, view, origin, newborn, dying);
  }
  kill_near_world_fields(view, block, newborn, dying);
}

/// Integrates, and applies the effect's own fields, colliders and bounds, unless those wrap.
void move_in_effect_space(const BlockView& view, const Block& block, bool newborn,
                          const BlockPrefetcher& prefetcher, StepOutcomes& outcomes) {
  const EmitterParams& params = view.params;
  const bool orbits = newborn && params.has(feature::kOrbit);
  const bool has_forces = !params.has(feature::kGravitation) &&
                          (params.has(feature::kForces) || orbits || view.context.any_transformed ||
                           !view.context.world_fields.empty());
  const Vec2Column mean(block, params.layout.mean_velocity);
  if (!newborn && !has_forces && params.layout.mean_velocity != 0 &&
      !params.has(feature::kEffectSpace | feature::kGravitation)) {
    return integrate<false, false, true>(view, nullptr, prefetcher, mean);  // in one pass
  }
  if (params.has(feature::kLiveForces) && !newborn && params.layout.mean_velocity == 0 &&
      only_falls(params, view.context, feature::kLiveForces)) {
    return (view.context.sole_instance >= 0 ? integrate_driven_fall<true>
                                            : integrate_driven_fall<false>)(view, prefetcher);
  }
  Vec2Array forces;
  if (has_forces) set_world_forces(view, block, forces);
  const EffectSpaceScope effect_space(view, block, nullptr, has_forces ? &forces : nullptr);
  Vec2Array origin;
  if (params.has(feature::kEffectSpace)) gather_origins(view, origin);
  StepStart start;
  if (params.has(feature::kColliders)) start.record(view);

  if (params.has(feature::kGravitation)) {
    if (params.has(feature::kMotionOverLife)) apply_motion_over_life(view, block, nullptr, newborn);
    leapfrog_drift(view, block, newborn);
  } else if (has_forces) {
    add_effect_forces(view, block, origin, forces);
    for (std::size_t i = view.begin; orbits && i < view.end; i += kLanes) {
      Vec2Column(block, kVx).set(i, add_orbit_velocity(view, block, origin, i, forces.at(i)));
    }
    if (params.has(feature::kMotionOverLife)) apply_motion_over_life(view, block, &forces, newborn);
    if (params.has(feature::kLiveForces)) {
      (newborn ? integrate<true, true, false, true>
               : integrate<false, true, false, true>)(view, &forces, prefetcher, mean);
    } else {
      (newborn ? integrate<true, true> : integrate<false, true>)(view, &forces, prefetcher, mean);
    }
  } else {
    (newborn ? integrate<true, false> : integrate<false, false>)(view, nullptr, prefetcher, mean);
  }

  Steering steering;
  if (params.has(feature::kSteering)) steering.steer(view, block, origin, newborn);
  if (params.has(feature::kColliders)) {
    collide_with_colliders(view, block, {params.motion.colliders, origin}, start, newborn,
                           outcomes);
  }
  kill_near_fields(params.motion.fields, view, origin, newborn, outcomes.dying);
  if (params.has(feature::kBounds) && !params.has_bounds(Edge::wrap)) {
    apply_bounds(view, block, origin, newborn, outcomes.dying);
  }
  if (params.layout.mean_velocity != 0 && !params.has(feature::kColliders)) {
    copy_columns(view, {block, kVx}, mean);
  }
  if (params.has(feature::kSteering)) steering.restore_velocities(view, block);
}

/// The whole move: trails, the effect's own motion, and then the world's colliders and fields.
void move_in_world(const BlockView& view, const Block& block, bool newborn,
                   const BlockPrefetcher& prefetcher, StepOutcomes& outcomes) {
  const EmitterParams& params = view.params;
  const ParticleLayout& layout = params.layout;
  const KernelContext& context = view.context;
  for (std::size_t node = 0; newborn && node < layout.trail_nodes; ++node) {
    copy_columns(view, {block, kX}, {block, layout.trail + 2 * node});
  }
  for (std::size_t i = view.begin; layout.contact != 0 && i < view.end; i += kLanes) {
    Vec2Column(block, layout.contact + kNormalX).set(i, {zero(), zero()});
  }
  if (layout.start_velocity != 0) copy_columns(view, {block, kVx}, {block, layout.start_velocity});
  StepStart start;
  const bool trails_bounce = !newborn && params.has(feature::kTrail) &&
                             (context.world_colliders != nullptr ||
                              params.has(feature::kColliders) || params.has_bounds(Edge::bounce));
  if (context.world_colliders != nullptr || layout.rest_direction != 0 || trails_bounce) {
    start.record(view);
  }

  move_in_effect_space(view, block, newborn, prefetcher, outcomes);

  if (context.world_colliders != nullptr) {
    collide_with_colliders(view, block, {*context.world_colliders, kNoOrigins, true}, start,
                           newborn, outcomes);
  }
  if (trails_bounce) pin_trails_to_bounces(view, block, start, outcomes.event_due);
  kill_near_world_fields(view, block, newborn, outcomes.dying);
  if (params.has_bounds(Edge::wrap)) wrap_and_kill(view, block, newborn, outcomes.dying);
  if (layout.rest_direction != 0) record_rest_directions(view, block, start.velocity);
  if (params.has(feature::kTrail)) extend_trails(view, block);
}

/// The particles whose vertical velocity, in this column, points up.
SlotMask moving_up(const BlockView& view, const float* vy) {
  SlotMask bits{};
  mark_slots(view, bits, [vy](std::size_t i) HWY_ATTR { return load(vy + i) < zero(); });
  return bits;
}

void move_slots(const EmitterParams& params, const KernelContext& context, Block& block,
                bool newborn) {
  const std::size_t begin = newborn ? block.integrated : 0;
  const BlockView view(params, context, block, begin);
  const OlderSlotsGuard guard(params.layout, block, begin);
  const BlockPrefetcher prefetcher(block);
  StepOutcomes outcomes;

  if (params.has(feature::on(Trigger::apex))) {
    // Leapfrog also changes the velocity after the step's events, so the mean velocity is used.
    const float* const vy_column =
        params.has(feature::kGravitation) ? block.floats(params.layout.mean_velocity + 1) : view.vy;
    SlotMask apex = moving_up(view, newborn ? view.vy : vy_column);
    move_in_world(view, block, newborn, prefetcher, outcomes);
    const SlotMask still_rising = moving_up(view, vy_column);
    for (std::size_t i = 0; i < apex.size(); ++i)
      apex[i] &= static_cast<std::uint16_t>(~still_rising[i]);
    block.apex = restrict_to_moved(apex, block, begin);
  } else {
    move_in_world(view, block, newborn, prefetcher, outcomes);
  }

  block.clear_steps = !newborn && only_falls(params, context) ? outcomes.clear_steps : 0;

  const bool may_expire = expire(view, block, newborn, outcomes.dying);
  if (params.has(feature::on(Trigger::alive)) || params.layout.contact != 0) {
    for (const SpawnParams& spawn : params.emission.spawns) {
      if (spawn.trigger == Trigger::alive)
        mark_periodic_events(view, spawn.events_per_step, outcomes.event_due);
    }
    block.event_due = restrict_to_moved(outcomes.event_due, block, begin);
  }
  if (may_expire || params.has(feature::kEffectSpace) || !context.world_fields.empty() ||
      context.world_colliders != nullptr) {
    remove_dying(block, restrict_to_moved(outcomes.dying, block, begin));
  }
}

void catch_up(const EmitterParams& params, const Block& block) {
  const KernelContext context;
  const BlockView view(params, context, block, 0);
  block.deferred.run([&]() HWY_ATTR {
    const std::size_t mean = params.layout.mean_velocity;
    (mean != 0 ? integrate<false, false, true>
               : integrate<false, false>)(view, nullptr, BlockPrefetcher(block), {block, mean});
  });
}

/// Only the deaths are found now. Whoever next needs the positions integrates them, which is
/// usually the draw list: a frame then fetches each block from memory once, and not twice.
void defer_step(const EmitterParams& params, const KernelContext& context, Block& block) {
  if (block.deferred.add() == DeferredSteps::kMax) catch_up(params, block);
  SlotMask dying{};
  if (expire(BlockView(params, context, block, 0), block, false, dying)) {
    remove_dying(block, restrict_to_moved(dying, block, 0));
  }
}

void move_or_defer(const EmitterParams& params, const KernelContext& context, Block& block,
                   bool newborns) {
  if (!newborns && can_defer_steps(params, context)) return defer_step(params, context, block);
  if (block.deferred.any()) catch_up(params, block);
  move_slots(params, context, block, newborns);
}

void move(const EmitterParams& params, const KernelContext& context, Block& block, bool newborns) {
  if (!newborns && block.died_count > 0) {
    block.died = {};
    block.died_count = 0;
  }
  if (const int clear_steps = block.clear_steps; clear_steps > 0 && only_falls(params, context)) {
    KernelContext without_colliders = context;
    without_colliders.world_colliders = nullptr;
    move_or_defer(params, without_colliders, block, newborns);
    block.clear_steps = static_cast<std::uint8_t>(clear_steps - 1);
  } else {
    move_or_defer(params, context, block, newborns);
  }
  block.launched = block.integrated = block.used;
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(move);
HWY_EXPORT(catch_up);

CatchUpKernel catch_up_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(catch_up), cap); }
MoveKernel move_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(move), cap); }

}  // namespace mote::sim
#endif
