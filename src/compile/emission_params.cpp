#include "compile/emission_params.hpp"

#include <algorithm>
#include <cmath>

#include "effect/image/pixels.hpp"

namespace mote::compile {
namespace {

// The capacity for a game's own bursts and rates, where the file sets none.
constexpr std::uint32_t kDrivenCapacity = 1'000'000;

ScheduleParams compile_schedule(const EffectData& effect, const Emitter& emitter,
                                double step_rate) {
  const double ticks_per_second = step_rate * kTicksPerStep;
  const auto ticks = [&](double seconds) {
    return seconds == kEndless ? kNever : round_to_int(seconds * ticks_per_second);
  };
  ScheduleParams schedule;
  schedule.wait_steps =
      prewarm_steps(effect, step_rate) - round_to_int(emitter.prewarm * step_rate);
  schedule.delay = ticks(emitter.delay);
  schedule.repeat = ticks(emitter.repeat);
  if (effect.loop != kEndless && emitter.repeat != kEndless) {
    schedule.loop = loop_steps(effect, step_rate) * kTicksPerStep;
    schedule.cycles_per_loop = static_cast<std::uint32_t>(
        round_to_int(std::min(effect.loop / emitter.repeat, emitter.cycles)));
  }
  const bool counted = emitter.cycles != kEndless && emitter.repeat != kEndless;
  if (counted) schedule.max_cycles = static_cast<std::uint32_t>(emitter.cycles);
  schedule.interval = birth_interval(emitter.rate, step_rate);
  if (emitter.duration < emitter.repeat || counted) {  // otherwise the rate runs without a break
    const double duration = std::min(emitter.duration, emitter.repeat);
    schedule.duration = ticks(duration);
    // 0.29 s at 100/s is 29 births, though the product of the two doubles is just below 29.
    schedule.quota = static_cast<std::int64_t>(duration * emitter.rate * (1 + 1e-14));
  }
  return schedule;
}

ShapeMask compile_mask(const Shape& shape) {
  const Image& image = shape.stencil;
  const bool from_file = shape.type == ShapeType::image;
  ShapeMask mask{.center = narrow(Pair{image.width / 2.0, image.height / 2.0}),
                 .scale = from_file ? narrow(shape.scale) : 1};
  const auto width = static_cast<std::uint32_t>(image.width);
  for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
    const Color pixel = image.pixels[i];
    if (pixel.a < 128) continue;
    mask.pixels.push_back(i % width | i / width << 16);
    if (!from_file || !shape.colors) continue;
    const Color tint = unpremultiplied(pixel);
    mask.colors.push_back(pack_rgba({tint.r, tint.g, tint.b, 255}));
  }
  return mask;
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
  return {.trigger = spawn.on,
          .target = find_emitter(effect, spawn.emitter).value(),
          .count = count_range(spawn.count),
          .events_per_step = narrow(spawn.rate / step_rate * kRateBias),
          .chance = spawn.chance,
          .inherit_color_chance = spawn.inherit_color.value,
          .inherit_velocity = narrow(spawn.inherit_velocity),
          .orient = spawn.orient,
          .kill = spawn.kill};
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
  const Shape& shape = emitter.shape;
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
      .position = narrow(emitter.position),
      .shape = {shape.type, narrow(shape.size), random_range(shape.radius),
                random_range(shape.arc, kTurnsPerDegree), narrow(shape.aspect),
                compile_mask(shape)},
      .speed = random_range(emitter.speed),
      .angle = random_range({angle - emitter.spread, angle + emitter.spread}, kTurnsPerDegree),
      .velocity_x = random_range(emitter.velocity.x),
      .velocity_y = random_range(emitter.velocity.y),
      .orbit = random_range(emitter.orbit),
      .angle_step = emitter.angle_step * kTurnsPerDegree,
      .inherit_velocity = narrow(emitter.inherit_velocity)};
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
  for (const Spawn& spawn : emitter.spawns) features |= on(spawn.on);
  for (const std::string& name : emitter.report.value_or(Names{})) {
    const Trigger trigger = name == "death"  ? Trigger::death
                            : name == "apex" ? Trigger::apex
                                             : Trigger::collision;
    features |= on(trigger) | reports(trigger);
  }
  return features;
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

double whole_turns(const Emitter& emitter) { return 360 * std::floor(emitter.angle / 360 + 0.5); }

}  // namespace mote::compile
