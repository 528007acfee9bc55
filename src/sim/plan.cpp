#include "plan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "effect_limits.hpp"
#include "portable_math.hpp"
#include "random.hpp"

namespace mote {
namespace {

constexpr double kTurnsPerDegree = 1.0 / 360;

// Makes the root mean square of the curl noise 1.
constexpr double kTurbulenceGain = 1.383;

std::int64_t nearest(double value) { return static_cast<std::int64_t>(std::floor(value + 0.5)); }

std::array<double, 1> channels(double value) { return {value}; }
std::array<double, 4> channels(Color color) {
  return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

template <std::size_t kChannels, class Value>
Ramps<kChannels> ramps_of(const std::vector<Stop<Value>>& stops) {
  Ramps<kChannels> curve;
  for (std::size_t c = 0; c < kChannels; ++c) {
    curve.first[c] = stops.empty() ? 1 : narrow(channels(stops[0].value)[c]);
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].value == stops[i - 1].value) continue;
    const double length = std::max(stops[i].t - stops[i - 1].t, 1e-9);  // two stops may make a jump
    typename Ramps<kChannels>::Ramp ramp{narrow(stops[i - 1].t), narrow(1 / length)};
    for (std::size_t c = 0; c < kChannels; ++c) {
      ramp.rise[c] = narrow(channels(stops[i].value)[c] - channels(stops[i - 1].value)[c]);
    }
    curve.ramps.push_back(ramp);
  }
  return curve;
}

Layout layout_of(const EffectData& effect, const Emitter& emitter) {
  bool spawned = false;
  bool colored = false;
  bool oriented = false;
  for (const Emitter& parent : effect.emitters) {
    for (const Spawn& spawn : parent.spawns) {
      if (spawn.emitter != emitter.name) continue;
      spawned = true;
      colored = colored || spawn.inherit_color.value > 0;
      oriented = oriented || spawn.orient == Orient::velocity;
    }
  }
  const auto any_placed = [&](auto member) {
    return std::any_of(emitter.particles.begin(), emitter.particles.end(),
                       [&](const Placed& placed) { return (placed.*member).has_value(); });
  };
  const bool orbits = !spread_of(emitter.radial_acceleration).is_zero() ||
                      !spread_of(emitter.tangential_acceleration).is_zero();

  Layout layout;
  const auto add = [&](bool needed, std::size_t& column, std::size_t count) {
    if (!needed) return;
    column = layout.columns;
    layout.columns += count;
  };
  add(spawned, layout.id, 1);
  add(colored || any_placed(&Placed::color), layout.color, 1);
  add(any_placed(&Placed::size), layout.size, 1);
  add(any_placed(&Placed::mass), layout.mass, 1);
  add(oriented, layout.heading, 2);
  add(spawned && orbits, layout.anchor, 2);
  layout.slots = group_floor(kBlockWords / layout.columns);
  return layout;
}

SchedulePlan schedule_of(const EffectData& effect, const Emitter& emitter, double step_rate) {
  const double ticks_per_second = step_rate * kTicksPerStep;
  const auto ticks = [&](double seconds) {
    return seconds == kEndless ? kNever : nearest(seconds * ticks_per_second);
  };
  SchedulePlan schedule;
  schedule.wait_steps = prewarm_steps(effect, step_rate) - nearest(emitter.prewarm * step_rate);
  schedule.delay = ticks(emitter.delay);
  schedule.repeat = ticks(emitter.repeat);
  if (emitter.rate > 1e-9) schedule.gap = ticks_per_second / emitter.rate;
  if (emitter.duration < emitter.repeat) {  // otherwise the rate runs unbroken
    schedule.duration = ticks(emitter.duration);
    // 0.29 s at 100/s is 29 births, though the product of the two doubles is just below.
    schedule.quota = static_cast<std::int64_t>(emitter.duration * emitter.rate * (1 + 1e-14));
  }
  return schedule;
}

FieldPlan field_of(const EffectData& effect, std::size_t index, double step_rate) {
  const Field& field = effect.fields[index];
  FieldPlan plan;
  plan.type = field.type;
  plan.position = narrow(field.position);
  plan.kill_radius_squared = narrow(field.kill_radius * field.kill_radius);
  if (field.delay > 0) plan.min_age = narrow(field.delay * step_rate + 1);
  const double strength = strength_of(field);
  switch (field.type) {
    case FieldType::point:
      plan.strength = narrow(effect.gravitational_constant * field.mass);
      plan.core_squared = narrow(field.softening * field.softening);
      break;
    case FieldType::target:
      plan.strength = narrow(strength);
      break;
    case FieldType::vortex:
      plan.strength = narrow(strength * 2 * field.radius);
      plan.core_squared = narrow(field.radius * field.radius);
      break;
    case FieldType::wind:
      plan.strength = narrow(std::min(strength, step_rate));  // more would overshoot in one step
      plan.velocity = narrow(field.velocity);
      break;
    case FieldType::turbulence:
      plan.strength = narrow(strength * kTurbulenceGain);
      plan.per_pixel = narrow(1 / field.scale);
      plan.phase_per_step = static_cast<std::uint32_t>(nearest(field.speed / step_rate * 0x1p24));
      plan.salt = mix(static_cast<std::uint32_t>(index) + 1);
      break;
  }
  return plan;
}

void plan_launch(EmitterPlan& plan, const Emitter& emitter) {
  plan.position = narrow(emitter.position);
  plan.shape_size = narrow(emitter.shape.size);
  plan.radius = spread_of(emitter.shape.radius);
  plan.speed = spread_of(emitter.speed);
  const double angle = emitter.angle - 360 * std::floor(emitter.angle / 360 + 0.5);
  plan.angle = spread_of({angle - emitter.spread, angle + emitter.spread}, kTurnsPerDegree);
  plan.velocity_x = spread_of(emitter.velocity.x);
  plan.velocity_y = spread_of(emitter.velocity.y);
}

void plan_motion(EmitterPlan& plan, const EffectData& effect, std::size_t index, double step_rate) {
  const Emitter& emitter = effect.emitters[index];
  plan.mortal = emitter.lifetime.low != kEndless;
  if (plan.mortal) {
    // A world that steps faster than the file asks could take a lifetime past what ages count to.
    const double most = limits::kLifetimeSteps / step_rate;
    plan.life = spread_of(
        {std::min(emitter.lifetime.low, most), std::min(emitter.lifetime.high, most)}, step_rate);
    plan.short_lived = emitter.lifetime.high * step_rate < 32'000;
  }
  plan.gravity = narrow(emitter.gravity);
  const double log_keep = portable_log(std::max(emitter.drag, 1e-300)) * 60 / step_rate;
  plan.keep = narrow(portable_exp(log_keep));
  plan.log2_keep = narrow(log_keep * std::numbers::log2e);
  plan.radial = spread_of(emitter.radial_acceleration);
  plan.tangential = spread_of(emitter.tangential_acceleration);
  plan.mass = spread_of(emitter.mass);
  for (std::size_t i = 0; i < effect.fields.size(); ++i) {
    if (acts_on(effect.fields[i].emitters, effect, index)) {
      plan.fields.push_back(field_of(effect, i, step_rate));
    }
  }
  if (effect.bounds && acts_on(effect.bounds->emitters, effect, index)) {
    const Pair size = effect.bounds->size.value_or(effect.canvas.size);
    plan.bounds = {narrow(Pair{size.x / 2, size.y / 2}), effect.bounds->edge,
                   narrow(effect.bounds->restitution)};
  }
}

void plan_looks(EmitterPlan& plan, const Emitter& emitter, double step_rate) {
  plan.size = spread_of(emitter.size);
  plan.rotation = spread_of(emitter.rotation, kTurnsPerDegree);
  plan.spin = spread_of(emitter.spin, kTurnsPerDegree / step_rate);
  plan.alpha = spread_of(emitter.alpha);
  for (const Color color : emitter.color) plan.palette.push_back(pack(color));

  plan.aspect = narrow(emitter.aspect.value_or(1));
  plan.stretch = narrow(emitter.stretch);
  plan.to_centre = narrow(Pair{0.5 - emitter.pivot.x, 0.5 - emitter.pivot.y});
  plan.size_curve = ramps_of<1>(emitter.size_over_life);
  plan.alpha_curve = ramps_of<1>(emitter.alpha_over_life);
  plan.color_curve = ramps_of<4>(emitter.color_over_life);
  if (plan.layout.color != 0 || plan.palette.size() > 1 || plan.alpha.width != 0) return;

  Ramps<4>& look = plan.uniform_look.emplace(plan.color_curve);
  for (std::size_t c = 0; c < 4; ++c) {
    const double factor = channels(emitter.color[0])[c] * (c < 3 ? 255 : emitter.alpha.low);
    look.first[c] = narrow(look.first[c] * factor);
    for (auto& ramp : look.ramps) ramp.rise[c] = narrow(ramp.rise[c] * factor);
  }
}

}  // namespace

std::int64_t prewarm_steps(const EffectData& effect, double step_rate) {
  double longest = 0;
  for (const Emitter& emitter : effect.emitters) longest = std::max(longest, emitter.prewarm);
  return nearest(longest * step_rate);
}

EmitterPlan make_plan(const EffectData& effect, std::size_t emitter, double step_rate) {
  const Emitter& source = effect.emitters[emitter];
  EmitterPlan plan;
  plan.source = &source;
  plan.layout = layout_of(effect, source);
  plan.schedule = schedule_of(effect, source, step_rate);
  plan.capacity = static_cast<std::uint32_t>(source.capacity.value());
  plan.h = narrow(1 / step_rate);
  plan_launch(plan, source);
  plan_motion(plan, effect, emitter, step_rate);
  plan_looks(plan, source, step_rate);
  for (const Spawn& spawn : source.spawns) {
    // Rounded up, so that an event due at the very end of a step or of a life is not missed.
    const float per_step = narrow(spawn.rate / step_rate * (1 + 0x1p-22));
    plan.spawns.push_back({spawn, find_emitter(effect, spawn.emitter).value(), per_step});
    plan.triggers[static_cast<std::size_t>(spawn.on)] = true;
  }
  return plan;
}

}  // namespace mote
