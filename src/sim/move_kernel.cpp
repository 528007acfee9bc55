// One step of a block: forces, motion, walls, and who dies.

#include <bit>

#include "dispatch.hpp"
#include "kernels.hpp"
#include "portable_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "move_kernel.cpp"
#include <hwy/foreach_target.h>

#include "forces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// The seconds by which the particles at `i` move.
template <bool kNewborn>
HWY_INLINE Floats time_step(const Sweep& sweep, std::size_t i, float h) {
  return kNewborn ? first_step_share(load(sweep.birth + i)) * all(h) : all(h);
}

HWY_INLINE Floats without_creep(Floats speed) {
  return hn::IfThenZeroElse(hn::Abs(speed) < all(kSlowest), speed);
}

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
      const Floats dt = time_step<kNewborn>(sweep, i, h);
      const Floats keep = kNewborn ? exp2(first_step_share(load(sweep.birth + i)) * all(log2_keep))
                                   : all(whole_keep);
      const Pairs a = kForces ? forces->at(i) : Pairs{all(gravity.x), all(gravity.y)};
      Floats vx = without_creep((load(sweep.vx + i) + a.x * dt) * keep);
      Floats vy = without_creep((load(sweep.vy + i) + a.y * dt) * keep);
      if constexpr (kForces) {
        vx = within(vx, kFastest);
        vy = within(vy, kFastest);
      }
      store(sweep.vx + i, vx);
      store(sweep.vy + i, vy);
      store(sweep.x + i, load(sweep.x + i) + vx * dt);
      store(sweep.y + i, load(sweep.y + i) + vy * dt);
    }
  }
}

/// Sets in `bits` the slots for which test(i) holds.
template <class Test>
HWY_INLINE void mark(const Sweep& sweep, SlotBits& bits, Test test) {
  for (std::size_t first = sweep.begin; first < sweep.end; first += kGroup) {
    bits[first / kGroup] |= group_bits(first, test);
  }
}

/// Tests the whole path of the step, so that fast particles cannot jump over the field.
template <bool kNewborn>
void absorb(const FieldPlan field, const Sweep sweep, const PairColumns& origin, SlotBits& dying) {
  mark(sweep, dying, [&](std::size_t i) HWY_ATTR {
    const Floats dt = time_step<kNewborn>(sweep, i, sweep.plan.h);
    const Pairs move{load(sweep.vx + i) * dt, load(sweep.vy + i) * dt};
    const Pairs at{load(sweep.x + i), load(sweep.y + i)};
    const Pairs d{within(at.x - load(origin.x + i) - all(field.position.x), 1e15F),
                  within(at.y - load(origin.y + i) - all(field.position.y), 1e15F)};
    const Floats length_squared = hn::Max(move.x * move.x + move.y * move.y, all(1e-20F));
    const Floats back =
        lesser(greater((d.x * move.x + d.y * move.y) / length_squared, zero()), all(1.F));
    const Pairs miss{d.x - move.x * back, d.y - move.y * back};
    Mask hit = miss.x * miss.x + miss.y * miss.y <= all(field.kill_radius_squared);
    if (field.min_age > 0) hit = hn::And(hit, sweep.age(i) >= all(field.min_age));
    store(sweep.x + i, hn::IfThenElse(hit, at.x - move.x * back, at.x));
    store(sweep.y + i, hn::IfThenElse(hit, at.y - move.y * back, at.y));
    return hit;
  });
}

HWY_INLINE void wrap_axis(float* place, Floats origin, float half) {
  const Floats local = load(place) - origin;
  const Floats laps = hn::Floor((local + all(half)) * all(0.5F / half));
  const Floats wrapped = origin + within(local - laps * all(2 * half), half);
  store(place, hn::IfThenElse(hn::Abs(local) > all(half), wrapped, load(place)));
}

/// The hit is resolved inside the step: what is left of the move goes on at the new velocity.
HWY_INLINE void bounce_axis(float* place, float* speed, Floats origin, Floats limit, Floats dt,
                            float restitution) {
  const Floats local = load(place) - origin;
  const Floats v = load(speed);
  const Mask beyond = hn::Abs(local) > limit;
  const Mask leaving = hn::And(beyond, (v ^ (local & hn::SignBit(kFloats))) > zero());
  const Floats travel = hn::IfThenElseZero(leaving, hn::Abs(v) * dt);
  store(place,
        hn::IfThenElse(beyond, origin + fold(local, limit, travel, restitution), load(place)));
  store(speed, hn::IfThenElse(leaving, without_creep(zero() - v * all(restitution)), v));
}

template <bool kNewborn>
void meet_bounds(const Sweep sweep, const Block& block, const PairColumns& origin,
                 SlotBits& dying) {
  const EmitterPlan& plan = sweep.plan;
  const BoundsPlan bounds = *plan.bounds;
  if (bounds.edge == Edge::kill) {
    mark(sweep, dying, [&](std::size_t i) HWY_ATTR {
      return hn::Or(hn::Abs(load(sweep.x + i) - load(origin.x + i)) > all(bounds.half.x),
                    hn::Abs(load(sweep.y + i) - load(origin.y + i)) > all(bounds.half.y));
    });
    return;
  }
  for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
    if (bounds.edge == Edge::wrap) {
      wrap_axis(sweep.x + i, load(origin.x + i), bounds.half.x);
      wrap_axis(sweep.y + i, load(origin.y + i), bounds.half.y);
      continue;
    }
    const Words key = load(sweep.key + i);
    const Floats t = plan.mortal && !plan.size_curve.ramps.empty()
                         ? progress(sweep.age(i), pick(plan.life, key, Purpose::lifetime))
                         : zero();
    const Pairs limit = room_to_move(bounds, size_at(plan, block, i, key, t));
    const Floats dt = time_step<kNewborn>(sweep, i, plan.h);
    bounce_axis(sweep.x + i, sweep.vx + i, load(origin.x + i), limit.x, dt, bounds.restitution);
    bounce_axis(sweep.y + i, sweep.vy + i, load(origin.y + i), limit.y, dt, bounds.restitution);
  }
}

/// Returns how many of the coming steps can skip this sweep, and with it two columns' traffic.
std::uint8_t age_out(const Sweep sweep, const Upcoming upcoming, SlotBits& dying) {
  const Spread life = sweep.plan.life;
  Floats least_left = all(255.F);
  mark(sweep, dying, [&](std::size_t i) HWY_ATTR {
    if (i % kGroup == 0) upcoming.fetch<kKey, kBirth>(i);
    const Floats left = pick(life, load(sweep.key + i), Purpose::lifetime) - sweep.age(i);
    least_left = hn::Min(least_left, left);
    return left <= zero();
  });
  // Two steps of margin, and more where ages are so large that floats round them.
  const float margin = 2 + (life.low + life.width) * 0x1p-21F;
  const float safe = hn::GetLane(hn::MinOfLanes(kFloats, least_left)) - margin;
  return safe > 0 ? static_cast<std::uint8_t>(safe) : 0;
}

void mark_due(const Sweep sweep, const float per_step, SlotBits& due) {
  mark(sweep, due, [&](std::size_t i) HWY_ATTR {
    const Words steps = whole_steps(sweep.world.now, load(sweep.birth + i), load(sweep.tag + i));
    const Floats before = to_floats(steps - all(1U)) + first_step_share(load(sweep.birth + i));
    return hn::Floor(sweep.age(i) * all(per_step)) >
           hn::Floor(hn::Max(before, zero()) * all(per_step));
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
  for (const std::uint64_t bits : bits_as<std::array<std::uint64_t, sizeof dying / 8>>(dying)) {
    deaths += std::popcount(bits);
  }
  block.live = static_cast<std::uint16_t>(block.live - deaths);
  block.fallen = static_cast<std::uint16_t>(block.fallen + deaths);
}

template <bool kNewborn>
void move_slots(const EmitterPlan& plan, const Surroundings& world, Block& block) {
  const std::size_t begin = kNewborn ? block.settled : 0;
  const Sweep sweep(plan, world, block, begin);
  const OlderSlotsGuard guard(block, begin);
  SlotBits dying{};
  SlotBits apex{};

  PairColumns origin;
  if (plan.has_forces() || plan.bounds) {
    for (std::size_t i = sweep.begin; i < sweep.end; i += kLanes) {
      origin.set(i, {sweep.of_instance(world.origin_x, i), sweep.of_instance(world.origin_y, i)});
    }
  }
  const auto rising = [&](std::size_t i) HWY_ATTR { return load(sweep.vy + i) < zero(); };
  if (plan.waits_for(Trigger::apex)) mark(sweep, apex, rising);

  const Upcoming upcoming(block);
  if (plan.has_forces()) {
    PairColumns forces;
    sum_forces(sweep, block, origin, forces);
    integrate<kNewborn, true>(sweep, &forces, upcoming);
  } else {
    integrate<kNewborn, false>(sweep, nullptr, upcoming);
  }
  for (const FieldPlan& field : plan.fields) {
    if (field.kill_radius_squared > 0) absorb<kNewborn>(field, sweep, origin, dying);
  }
  if (plan.bounds) meet_bounds<kNewborn>(sweep, block, origin, dying);

  const bool ages = plan.mortal && (kNewborn || block.safe_steps == 0);
  if (ages) {
    const std::uint8_t safe_steps = age_out(sweep, upcoming, dying);
    if (!kNewborn) block.safe_steps = safe_steps;
  } else if (plan.mortal) {
    --block.safe_steps;
  }

  if (plan.waits_for(Trigger::apex)) {
    for (std::size_t first = sweep.begin; first < sweep.end; first += kGroup) {
      apex[first / kGroup] &= static_cast<std::uint16_t>(~group_bits(first, rising));
    }
    block.apex = of_the_moved(apex, block, begin);
  }
  if (plan.waits_for(Trigger::alive)) {
    SlotBits due{};
    for (const SpawnPlan& spawn : plan.spawns) {
      if (spawn.spawn.on == Trigger::alive) mark_due(sweep, spawn.per_step, due);
    }
    block.due = of_the_moved(due, block, begin);
  }
  if (ages || !plan.fields.empty() || plan.bounds)
    take_out(block, of_the_moved(dying, block, begin));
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
