#include "compile/emission_params.hpp"

#include <algorithm>
#include <cmath>

#include "effect/limits.hpp"

namespace mote::compile {
namespace {

// The capacity for a game's own bursts and rates, where the file sets none.
constexpr std::uint32_t kDrivenCapacity = 1'000'000;

std::int64_t to_ticks(double seconds, double step_rate) {
  return seconds == kEndless ? kNever : round_to_int(seconds * (step_rate * kTicksPerStep));
}

ScheduleParams compile_schedule(const EffectData& effect, const Emitter& emitter,
                                double step_rate) {
  ScheduleParams schedule;
  schedule.wait_steps =
      prewarm_steps(effect, step_rate) - round_to_int(emitter.prewarm * step_rate);
  if (effect.loop != kEndless && emitter.repeat != kEndless) {
    schedule.loop = loop_steps(effect, step_rate) * kTicksPerStep;
    schedule.cycles_per_loop = static_cast<std::uint32_t>(
        round_to_int(std::min(effect.loop / emitter.repeat, emitter.cycles)));
  } else {
    schedule.rate_end = to_ticks(emitter.rate_end, step_rate);
  }
  schedule.interval = birth_interval(emitter.rate, step_rate);
  set_timing(emitter, step_rate, schedule);
  return schedule;
}

GoalParams compile_goal(const Goal& goal, double step_rate) {
  return {.shape = compile_shape(goal.shape),
          .position = goal.position ? std::optional(narrow(*goal.position)) : std::nullopt,
          .arrive = random_range(goal.arrive, step_rate),
          .hold = narrow(std::min(goal.hold * step_rate, 1e15))};
}

PlacedParams compile_placed(const PlacedParticle& placed) {
  return {.position = narrow(placed.position.value_or(Pair{})),
          .velocity = narrow(placed.velocity.value_or(Pair{})),
          .size = narrow(placed.size.value_or(0)),
          .mass = narrow(placed.mass.value_or(0)),
          .color = pack_rgba(placed.color.value_or(Color{})),
          .has_position = placed.position.has_value(),
          .has_velocity = placed.velocity.has_value(),
          .has_size = placed.size.has_value(),
          .has_mass = placed.mass.has_value(),
          .has_color = placed.color.has_value(),
          .has_label = !placed.glyphs.empty()};
}

SpawnParams compile_spawn(const EffectData& effect, const Spawn& spawn, double step_rate) {
  SpawnParams params{.trigger = spawn.on,
                     .target = find_emitter(effect, spawn.emitter).value(),
                     .events_per_step = narrow(spawn.rate / step_rate * kRateBias),
                     .orient = spawn.orient,
                     .kill = spawn.kill};
  set_spawn_values(spawn, step_rate, params);
  return params;
}

/// A few particles that carry an effect, such as rockets, are never thinned. Their children are.
bool is_carrier(const Emitter& emitter) {
  constexpr double kMaxCarriers = 32;
  return !emitter.spawns.empty() && emitter.resolved_capacity <= kMaxCarriers;
}

bool can_be_thinned(const Emitter& emitter) {
  return emitter.priority <= 0 && !is_carrier(emitter);
}

}  // namespace

EmissionParams compile_emission(const EffectData& effect, const Emitter& emitter,
                                double step_rate) {
  const auto capacity = static_cast<std::uint32_t>(emitter.resolved_capacity);
  const double angle = emitter.angle - whole_turns(emitter);
  EmissionParams emission{
      .schedule = compile_schedule(effect, emitter, step_rate),
      .burst = count_range(emitter.burst),
      .rate_per_pixel = emitter.rate_per_pixel,
      .capacity = capacity,
      .driven_capacity = std::max(capacity, emitter.capacity ? 0 : kDrivenCapacity),
      .priority = static_cast<int>(emitter.priority),
      .thinned = can_be_thinned(emitter),
      .position = moves(emitter) ? Vec2{} : narrow(emitter.position),
      .shape = compile_shape(emitter.shape),
      .speed = random_range(emitter.speed),
      .angle = random_range({angle - emitter.spread, angle + emitter.spread}, kTurnsPerDegree),
      .velocity_x = random_range(emitter.velocity.x),
      .velocity_y = random_range(emitter.velocity.y),
      .orbit = random_range(emitter.orbit),
      .angle_step = emitter.angle_step * kTurnsPerDegree,
      .inherit_velocity = narrow(emitter.inherit_velocity)};
  if (const std::optional<MotionPath>& path = emitter.path) {
    emission.path = {compile_path(path->points, path->smooth), path->ease};
  }
  if (emitter.goal) emission.goal = compile_goal(*emitter.goal, step_rate);
  emission.placed.reserve(emitter.particles.size());
  for (const PlacedParticle& placed : emitter.particles) {
    emission.placed.push_back(compile_placed(placed));
  }
  for (const Spawn& spawn : emitter.spawns) {
    SpawnParams& params = emission.spawns.emplace_back(compile_spawn(effect, spawn, step_rate));
    // Fewer parents have fewer children already.
    params.thinned = !emission.thinned && can_be_thinned(effect.emitters[params.target]);
  }
  return emission;
}

FeatureMask emission_features(const Emitter& emitter, const EmissionParams& emission) {
  using namespace feature;
  FeatureMask features =
      when(emitter.space == Space::local, kLocalSpace) | when(emitter.burst.high > 0, kBurst) |
      when(emitter.timing == Timing::random, kRandomTiming) |
      when(emitter.aim == Aim::outward, kAimOutward | kStoredAim) |
      when(emitter.angle_step != 0, kStoredAim) | when(!emission.orbit.is_zero(), kOrbit);
  features |= when(emitter.goal.has_value(), kGoal) |
              when(moves(emitter), kMovingEmitter | kLiveEmitter) |
              when(moves(emitter) && emitter.space == Space::local, kCarried) |
              when(emitter.path && emitter.path->orient, kOriented);
  for (const Spawn& spawn : emitter.spawns) features |= on(spawn.on);
  for (const std::string& name : emitter.report.value_or(Names{})) {
    const Trigger trigger = name == "death"  ? Trigger::death
                            : name == "apex" ? Trigger::apex
                                             : Trigger::collision;
    features |= on(trigger) | reports(trigger);
  }
  return features;
}

void set_timing(const Emitter& emitter, double step_rate, ScheduleParams& schedule) {
  schedule.delay = to_ticks(emitter.delay, step_rate);
  schedule.repeat = to_ticks(emitter.repeat, step_rate);
  const bool counted = emitter.cycles != kEndless && emitter.repeat != kEndless;
  schedule.max_cycles = counted ? static_cast<std::uint32_t>(emitter.cycles) : 0;
  schedule.duration = schedule.quota = kNever;
  if (emitter.duration < emitter.repeat || counted) {  // otherwise the rate runs without a break
    const double duration = std::min(emitter.duration, emitter.repeat);
    schedule.duration = to_ticks(duration, step_rate);
    // 0.29 s at 100/s is 29 births, though the product of the two doubles is just below 29.
    schedule.quota = static_cast<std::int64_t>(duration * emitter.rate * (1 + 1e-14));
  }
}

void set_spawn_values(const Spawn& spawn, double step_rate, SpawnParams& params) {
  params.count = count_range(spawn.count);
  params.chance = spawn.chance;
  params.inherit_color_chance = spawn.inherit_color.value;
  params.inherit_velocity = narrow(spawn.inherit_velocity);
  const double longest = limits::kLifetimeSteps / step_rate;
  params.delay = random_range(
      {std::min(spawn.delay.low, longest), std::min(spawn.delay.high, longest)}, step_rate);
}

bool moves(const Emitter& emitter) {
  return emitter.path || emitter.drivers.find("position") != nullptr;
}

double birth_interval(double rate, double step_rate) {
  return rate > 1e-9 ? step_rate * kTicksPerStep / rate : 0;
}

std::int64_t prewarm_steps(const EffectData& effect, double step_rate) {
  double longest = 0;
  for (const Emitter& emitter : effect.emitters) longest = std::max(longest, emitter.prewarm);
  return round_to_int(longest * step_rate);
}

std::int64_t loop_steps(const EffectData& effect, double step_rate) {
  if (effect.loop == kEndless) return 0;
  return std::max<std::int64_t>(round_to_int(effect.loop * step_rate), 1);
}

double whole_turns(const Emitter& emitter) {
  return !emitter.drivers.empty() ? 0 : 360 * std::floor(emitter.angle / 360 + 0.5);
}

}  // namespace mote::compile
