// One step of a block: forces, motion, walls, and who dies.

#include <bit>

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"
#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/move_kernel.cpp"
#include <hwy/foreach_target.h>

#include "sim/course-inl.hpp"
#include "sim/forces-inl.hpp"
#include "sim/frame-inl.hpp"
#include "sim/walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Semi-implicit Euler. Without kForces the acceleration is gravity alone, and `forces` is null.
template <bool kNewborn, bool kForces>
void integrate(const Sweep sweep, const PairColumns* forces, const Upcoming upcoming) {
  const float h = sweep.plan.h;
  const Vec2 gravity = sweep.plan.gravity;
  const float whole_keep = sweep.plan.keep;
  const float log2_keep = sweep.plan.log2_keep;

  for (std::size_t first = sweep.begin; first < sweep.end; first += kGroup) {
    if constexpr (!kNewborn) upcoming.fetch<kX, kY, kVx, kVy>(first);
    HWY_UNROLL(4)
    for (std::size_t i = first; i < first + kGroup; i += kLanes) {
      const Floats dt = kNewborn ? sweep.time_step(i, true) : splat(h);
      const Floats keep = kNewborn
                              ? exp2(first_step_share(load(sweep.birth + i)) * splat(log2_keep))
                              : splat(whole_keep);
      const Floats2 a = kForces ? forces->at(i) : Floats2{splat(gravity.x), splat(gravity.y)};
      Floats vx = without_creep((load(sweep.vx + i) + a.x * dt) * keep);
      Floats vy = without_creep((load(sweep.vy + i) + a.y * dt) * keep);
      if constexpr (kForces) {
        vx = clamp_abs(vx, kFastest);
        vy = clamp_abs(vy, kFastest);
      }
      store(sweep.vx + i, vx);
      store(sweep.vy + i, vy);
      store(sweep.x + i, load(sweep.x + i) + vx * dt);
      store(sweep.y + i, load(sweep.y + i) + vy * dt);
    }
  }
}

/// Tests the whole path of the step, so that fast particles cannot jump over the field.
template <bool kNewborn>
void absorb(const FieldPlan field, const Sweep sweep, const PairColumns& origin, SlotBits& dying) {
  mark(sweep, dying, [&](std::size_t i) HWY_ATTR {
    const Floats dt = sweep.time_step(i, kNewborn);
    const Floats2 move{load(sweep.vx + i) * dt, load(sweep.vy + i) * dt};
    const Floats2 at{load(sweep.x + i), load(sweep.y + i)};
    const Floats2 centre = sweep.centre(field, i);
    const Floats2 d{clamp_abs(at.x - load(origin.x + i) - centre.x, 1e15F),
                    clamp_abs(at.y - load(origin.y + i) - centre.y, 1e15F)};
    const Floats length_squared = hn::Max(move.x * move.x + move.y * move.y, splat(1e-20F));
    const Floats back =
        min_exact(max_exact((d.x * move.x + d.y * move.y) / length_squared, zero()), splat(1.F));
    const Floats2 miss{d.x - move.x * back, d.y - move.y * back};
    Mask hit = miss.x * miss.x + miss.y * miss.y <= splat(field.kill_radius_squared);
    if (field.min_age > 0) hit = hn::And(hit, sweep.age(i) >= splat(field.min_age));
    store(sweep.x + i, hn::IfThenElse(hit, at.x - move.x * back, at.x));
    store(sweep.y + i, hn::IfThenElse(hit, at.y - move.y * back, at.y));
    return hit;
  });
}

/// Returns how many of the coming steps can skip this sweep, and with it two columns' traffic.
std::uint8_t age_out(const Sweep sweep, const Upcoming upcoming, SlotBits& dying) {
  const Spread life = sweep.plan.life;
  const auto find_least = [&](float per_step, auto left_of) HWY_ATTR {
    Floats least = splat(255 * per_step);
    for (std::size_t first = sweep.begin; first < sweep.end; first += kGroup) {
      upcoming.fetch<kKey, kBirth>(first);
      dying[first / kGroup] |= group_bits(first, [&](std::size_t i) HWY_ATTR {
        const Floats left = left_of(i);
        least = hn::Min(least, left);
        return left <= zero();
      });
    }
    return hn::GetLane(hn::MinOfLanes(kFloats, least)) / per_step;
  };
  const TickClock clock(sweep);
  const float least_left =
      sweep.short_lived
          ? find_least(kTicksPerStep,
                       [&](std::size_t i) HWY_ATTR { return clock.life(i) - clock.age(i); })
          : find_least(1, [&](std::size_t i) HWY_ATTR {
              return pick(life, load(sweep.key + i), RandomStream::lifetime) - sweep.age(i);
            });
  // Two steps of margin, and more where ages are so large that floats round them.
  const float margin = 2 + (life.low + life.width) * 0x1p-21F;
  const float safe = least_left - margin;
  return safe > 0 ? static_cast<std::uint8_t>(safe) : 0;
}

void mark_due(const Sweep sweep, const float per_step, SlotBits& due) {
  mark(sweep, due, [&](std::size_t i) HWY_ATTR {
    const Words steps = whole_steps(sweep.world.now, load(sweep.birth + i), load(sweep.tag + i));
    const Floats before = to_floats(steps - splat(1U)) + first_step_share(load(sweep.birth + i));
    return hn::Floor(sweep.age(i) * splat(per_step)) >
           hn::Floor(hn::Max(before, zero()) * splat(per_step));
  });
}

/// Keeps the marks that fell on live particles from slot `begin` on.
HWY_INLINE SlotBits of_the_moved(SlotBits marks, const Block& block, std::size_t begin) {
  for (std::size_t group = 0; group < marks.size(); ++group) marks[group] &= block.alive[group];
  if (begin == 0) return marks;
  std::fill_n(marks.begin(), begin / kGroup, 0);
  marks[begin / kGroup] &= static_cast<std::uint16_t>(0xffffU << begin % kGroup);
  return marks;
}

void take_out(Block& block, const SlotBits& dying) {
  for (std::size_t group = 0; group < dying.size(); ++group) {
    block.died[group] |= dying[group];
    block.alive[group] ^= dying[group];
  }
  int deaths = 0;
  for (const std::uint64_t bits : bit_cast<std::array<std::uint64_t, sizeof dying / 8>>(dying)) {
    deaths += std::popcount(bits);
  }
  block.live = static_cast<std::uint16_t>(block.live - deaths);
  block.fallen = static_cast<std::uint16_t>(block.fallen + deaths);
}

/// The first half kick and the drift of the leapfrog. A newborn has no pull yet.
void drift(const Sweep sweep, const Block& block, bool newborn) {
  const ColumnPair pull(block, sweep.plan.layout.pull);
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Floats2 v = tamed(add_scaled(sweep.velocity(i), pull.at(i), splat(sweep.plan.h / 2)));
    ColumnPair(block, kVx).set(i, v);
    ColumnPair(block, kX).set(i, add_scaled(sweep.place(i), v, sweep.time_step(i, newborn)));
  }
}

void copy_pairs(const Sweep& sweep, const ColumnPair from, const ColumnPair to) {
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) to.set(i, from.at(i));
}

/// Every `stride` steps of its age, a particle adds its place to its trail.
void extend_trails(const Sweep sweep, const Block& block) {
  const TrailPlan& trail = *sweep.plan.trail;
  const std::size_t first = sweep.plan.layout.trail;
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    const Words steps = whole_steps(sweep.world.now, load(sweep.birth + i), load(sweep.tag + i));
    const Mask due = since_last_node(trail, steps) == zero();
    if (hn::AllFalse(kFloats, due)) continue;
    Floats2 newer = sweep.place(i);
    for (std::size_t node = 0; node < trail.nodes; ++node) {
      const ColumnPair column(block, first + 2 * node);
      const Floats2 own = column.at(i);
      column.set(i, select(due, newer, own));
      newer = own;
    }
  }
}

/// Forces, motion and walls, as far as they are the effect's own.
template <bool kNewborn>
void fly(const Sweep& sweep, const Block& block, const Upcoming& upcoming, Outcomes& outcomes) {
  const EmitterPlan& plan = sweep.plan;
  const bool orbits = kNewborn && !plan.orbit.is_zero();
  const bool forced = !plan.gravitates && (plan.has_forces() || orbits || sweep.world.framed ||
                                           !sweep.world.level_fields.empty());
  PairColumns forces;
  if (forced) sum_outer_forces(sweep, block, forces);
  const OwnAxes axes(sweep, block, nullptr, forced ? &forces : nullptr);
  PairColumns origin;
  if (plan.has_surroundings()) find_origins(sweep, origin);
  Departure departure;
  if (!plan.colliders.empty()) departure.note(sweep);

  if (plan.gravitates) {
    if (plan.has_course()) follow_course(sweep, block, nullptr, kNewborn);
    drift(sweep, block, kNewborn);
  } else if (forced) {
    add_own_forces(sweep, block, origin, forces);
    for (std::size_t i = sweep.begin; orbits && i < sweep.end; i += kLanes) {
      ColumnPair(block, kVx).set(i, in_orbit(sweep, block, origin, i, forces.at(i)));
    }
    if (plan.has_course()) follow_course(sweep, block, &forces, kNewborn);
    integrate<kNewborn, true>(sweep, &forces, upcoming);
  } else {
    integrate<kNewborn, false>(sweep, nullptr, upcoming);
  }

  if (!plan.colliders.empty()) {
    meet_colliders(sweep, block, {plan.colliders, origin}, departure, kNewborn, outcomes);
  }
  for (const FieldPlan& field : plan.fields) {
    if (field.kill_radius_squared > 0) absorb<kNewborn>(field, sweep, origin, outcomes.dying);
  }
  if (plan.bounds) meet_bounds(sweep, block, origin, kNewborn, outcomes.dying);
  if (plan.layout.path != 0 && plan.colliders.empty()) {
    copy_pairs(sweep, {block, kVx}, {block, plan.layout.path});
  }
}

template <bool kNewborn>
void travel(const Sweep& sweep, const Block& block, const Upcoming& upcoming, Outcomes& outcomes) {
  const EmitterPlan& plan = sweep.plan;
  const Layout& layout = plan.layout;
  const Surroundings& world = sweep.world;
  for (std::size_t node = 0; kNewborn && node < layout.nodes; ++node) {
    copy_pairs(sweep, {block, kX}, {block, layout.trail + 2 * node});
  }
  for (std::size_t i = sweep.begin; layout.contact != 0 && i < sweep.end; i += kLanes) {
    ColumnPair(block, layout.contact + kNormalX).set(i, {zero(), zero()});
  }
  Departure departure;
  if (!world.level_colliders.empty()) departure.note(sweep);

  fly<kNewborn>(sweep, block, upcoming, outcomes);

  if (!world.level_colliders.empty()) {
    meet_colliders(sweep, block, {world.level_colliders, kNoOrigins, true}, departure, kNewborn,
                   outcomes);
  }
  for (const FieldPlan& field : world.level_fields) {
    if (field.kill_radius_squared == 0) continue;
    const Surroundings level = level_of(world);
    absorb<kNewborn>(field, Sweep(plan, level, block, sweep.begin), kNoOrigins, outcomes.dying);
  }
  if (plan.trail) extend_trails(sweep, block);
}

/// The particles whose vertical speed, in this column, is upward.
SlotBits rising(const Sweep& sweep, const float* vy) {
  SlotBits bits{};
  mark(sweep, bits, [vy](std::size_t i) HWY_ATTR { return load(vy + i) < zero(); });
  return bits;
}

template <bool kNewborn>
void move_slots(const EmitterPlan& plan, const Surroundings& world, Block& block) {
  const std::size_t begin = kNewborn ? block.settled : 0;
  const Sweep sweep(plan, world, block, begin);
  const OlderSlotsGuard guard(plan.layout, block, begin);
  const Upcoming upcoming(block);
  Outcomes outcomes;

  if (plan.waits_for(Trigger::apex)) {
    // A body's velocity also changes after the step's events, so its path has to tell.
    const float* const climb = plan.gravitates ? block.floats(plan.layout.path + 1) : sweep.vy;
    SlotBits apex = rising(sweep, kNewborn ? sweep.vy : climb);
    travel<kNewborn>(sweep, block, upcoming, outcomes);
    const SlotBits still = rising(sweep, climb);
    for (std::size_t i = 0; i < apex.size(); ++i) apex[i] &= static_cast<std::uint16_t>(~still[i]);
    block.apex = of_the_moved(apex, block, begin);
  } else {
    travel<kNewborn>(sweep, block, upcoming, outcomes);
  }

  const bool ages = plan.mortal && (kNewborn || block.safe_steps == 0);
  if (ages) {
    const std::uint8_t safe_steps = age_out(sweep, upcoming, outcomes.dying);
    if (!kNewborn) block.safe_steps = safe_steps;
  } else if (plan.mortal) {
    --block.safe_steps;
  }
  if (plan.waits_for(Trigger::alive) || plan.layout.contact != 0) {
    for (const SpawnPlan& spawn : plan.spawns) {
      if (spawn.spawn.on == Trigger::alive) mark_due(sweep, spawn.per_step, outcomes.due);
    }
    block.due = of_the_moved(outcomes.due, block, begin);
  }
  if (ages || plan.has_surroundings() || !world.level_fields.empty() ||
      !world.level_colliders.empty()) {
    take_out(block, of_the_moved(outcomes.dying, block, begin));
  }
}

void move(const EmitterPlan& plan, const Surroundings& world, Block& block, bool newborns) {
  if (newborns) {
    move_slots<true>(plan, world, block);
  } else {
    if (block.fallen > 0) block.died = {};
    block.fallen = 0;
    move_slots<false>(plan, world, block);
  }
  block.launched = block.settled = block.used;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(move);

MoveKernel move_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(move), cap); }

}  // namespace mote
#endif
