#include "sim/plan.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "base/random.hpp"
#include "effect/field_types.hpp"
#include "effect/image/pixels.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

// Makes the root mean square of the curl noise 1.
constexpr double kTurbulenceGain = 1.383;

std::int64_t nearest(double value) { return static_cast<std::int64_t>(std::floor(value + 0.5)); }

// The capacity that a game's own bursts and rates get where the file sets none.
constexpr std::uint32_t kDrivenCapacity = 1'000'000;

/// Whether turning its instance would show in how a particle is drawn.
bool shows_facing(const EmitterPlan& plan) {
  if (plan.follows_velocity() || plan.rotation.width >= 1) return false;
  const bool square = plan.source->draw == DrawMode::square && plan.source->size.high > 2;
  return square || plan.sprite || plan.aspect != 1 || !plan.source->aspect_over_life.empty() ||
         !plan.is_centred();
}

/// Gives a column to each thing that the rest of the plan needs and a key cannot tell.
Layout layout_of(const EffectData& effect, const EmitterPlan& plan, bool solid) {
  const Emitter& emitter = *plan.source;
  bool spawned = false;
  bool colored = !plan.stencil.colors.empty();
  bool oriented = false;
  for (const Emitter& parent : effect.emitters) {
    for (const Spawn& spawn : parent.spawns) {
      if (spawn.emitter != emitter.name) continue;
      spawned = true;
      colored = colored || spawn.inherit_color.value > 0;
      oriented = oriented || spawn.orient != Orient::world;
    }
  }
  bool sized = plan.collides && effect.collisions->response == Response::merge;
  bool weighed = sized;
  bool labelled = false;
  for (const PlacedParticle& placed : emitter.particles) {
    colored = colored || placed.color;
    sized = sized || placed.size;
    weighed = weighed || placed.mass;
    labelled = labelled || !placed.glyphs.empty();
  }
  const bool orbits = plan.accelerates || !plan.orbit.is_zero();
  const bool touches = plan.collides || !plan.colliders.empty() || (solid && !emitter.ignore_level);

  Layout layout;
  const auto add = [&](bool needed, std::size_t& column, std::size_t count) {
    if (!needed) return;
    column = layout.columns;
    layout.columns += count;
  };
  add(spawned, layout.id, 1);
  add(colored, layout.color, 1);
  add(sized, layout.size, 1);
  add(weighed, layout.mass, 1);
  add(oriented, layout.heading, 2);
  add(!plan.local && shows_facing(plan), layout.facing, 1);
  add(labelled, layout.label, 1);
  add(plan.trail.has_value(), layout.end, 2);
  layout.motion = layout.columns;
  add((spawned && orbits) || plan.circles, layout.anchor, 2);
  add(plan.gravitates || (plan.linked && effect.links->spring != 0), layout.pull, 2);
  add(plan.gravitates || touches, layout.path, 2);
  add(plan.aims, layout.aim, 1);
  add(plan.change(Quantity::radius).has_value(), layout.bearing, 1);
  add(plan.circles, layout.drift, 2);
  add(touches && plan.waits_for(Trigger::collision), layout.contact, kContactColumns);
  layout.nodes = plan.trail ? plan.trail->nodes : 0;
  add(plan.trail.has_value(), layout.trail, 2 * layout.nodes);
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
  if (effect.loop != kEndless && emitter.repeat != kEndless) {
    schedule.loop = loop_steps(effect, step_rate) * kTicksPerStep;
    schedule.starts_per_loop =
        static_cast<std::uint32_t>(nearest(std::min(effect.loop / emitter.repeat, emitter.cycles)));
  }
  const bool counted = emitter.cycles != kEndless && emitter.repeat != kEndless;
  if (counted) schedule.cycles = static_cast<std::uint32_t>(emitter.cycles);
  schedule.gap = gap_of(emitter.rate, step_rate);
  if (emitter.duration < emitter.repeat || counted) {  // otherwise the rate runs unbroken
    const double duration = std::min(emitter.duration, emitter.repeat);
    schedule.duration = ticks(duration);
    // 0.29 s at 100/s is 29 births, though the product of the two doubles is just below.
    schedule.quota = static_cast<std::int64_t>(duration * emitter.rate * (1 + 1e-14));
  }
  return schedule;
}

FieldPlan field_of(const EffectData& effect, std::uint32_t index, double step_rate) {
  const Field& field = effect.fields[index];
  FieldPlan plan = plan_field(field, effect.gravitational_constant, index, step_rate);
  if (const std::int64_t steps = loop_steps(effect, step_rate); steps > 0) {
    const std::int64_t renewals = std::min<std::int64_t>(nearest(field.speed * effect.loop), 256);
    plan.renewals = static_cast<std::uint32_t>(renewals);
    plan.phase_per_step = static_cast<std::uint32_t>((renewals << 24) / steps);
  }
  return plan;
}

StencilPlan stencil_of(const Shape& shape) {
  const Image& image = shape.stencil;
  const bool own = shape.type == ShapeType::image;
  StencilPlan plan{
      {}, {}, narrow(Pair{image.width / 2.0, image.height / 2.0}), own ? narrow(shape.scale) : 1};
  const auto width = static_cast<std::uint32_t>(image.width);
  for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
    const Color pixel = image.pixels[i];
    if (pixel.a < 128) continue;
    plan.spots.push_back(i % width | i / width << 16);
    if (!own || !shape.colors) continue;
    const Color tint = unpremultiplied(pixel);
    plan.colors.push_back(pack({tint.r, tint.g, tint.b, 255}));
  }
  return plan;
}

void plan_launch(EmitterPlan& plan, const Emitter& emitter) {
  plan.stencil = stencil_of(emitter.shape);
  plan.orbit = spread_of(emitter.orbit);
  plan.position = narrow(emitter.position);
  plan.shape_size = narrow(emitter.shape.size);
  plan.radius = spread_of(emitter.shape.radius);
  plan.arc = spread_of(emitter.shape.arc, kTurnsPerDegree);
  plan.shape_aspect = narrow(emitter.shape.aspect);
  plan.speed = spread_of(emitter.speed);
  const double angle = emitter.angle - whole_turns_of(emitter);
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
  for (std::uint32_t i = 0; i < effect.fields.size(); ++i) {
    if (acts_on(effect.fields[i].emitters, effect, index)) {
      plan.fields.push_back(field_of(effect, i, step_rate));
    }
  }
  plan.gravitates = applies_to(effect.gravitation, effect, index);
  plan.collides = applies_to(effect.collisions, effect, index);
  plan.linked = applies_to(effect.links, effect, index);
  if (applies_to(effect.bounds, effect, index)) {
    const Pair size = effect.bounds->size.value_or(effect.canvas.size);
    plan.bounds = {narrow(Pair{size.x / 2, size.y / 2}), effect.bounds->edge,
                   narrow(effect.bounds->restitution)};
  }
}

}  // namespace

FieldPlan plan_field(const Field& field, double gravitational_constant, std::uint32_t index,
                     double step_rate) {
  FieldPlan plan;
  plan.index = index;
  plan.type = field.type;
  plan.position = narrow(field.position);
  plan.kill_radius_squared = narrow(field.kill_radius * field.kill_radius);
  if (field.delay > 0) plan.min_age = narrow(field.delay * step_rate + 1);
  const double strength = field_strength(field);
  switch (field.type) {
    case FieldType::point:
      plan.strength = narrow(gravitational_constant * field.mass);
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
      plan.salt = mix(index + 1);
      break;
  }
  return plan;
}

double whole_turns_of(const Emitter& emitter) {
  return 360 * std::floor(emitter.angle / 360 + 0.5);
}

double gap_of(double rate, double step_rate) {
  return rate > 1e-9 ? step_rate * kTicksPerStep / rate : 0;
}

std::int64_t prewarm_steps(const EffectData& effect, double step_rate) {
  double longest = 0;
  for (const Emitter& emitter : effect.emitters) longest = std::max(longest, emitter.prewarm);
  return nearest(longest * step_rate);
}

std::int64_t loop_steps(const EffectData& effect, double step_rate) {
  return effect.loop == kEndless ? 0 : std::max<std::int64_t>(nearest(effect.loop * step_rate), 1);
}

EmitterPlan make_plan(const EffectData& effect, std::size_t emitter, const Venue& venue) {
  const double step_rate = venue.step_rate;
  const Emitter& source = effect.emitters[emitter];
  EmitterPlan plan;
  plan.source = &source;
  plan.schedule = schedule_of(effect, source, step_rate);
  plan.capacity = static_cast<std::uint32_t>(source.resolved_capacity);
  plan.driven_capacity = std::max(plan.capacity, source.capacity ? 0 : kDrivenCapacity);
  plan.local = source.space == Space::local;
  plan.h = narrow(1 / step_rate);
  plan_launch(plan, source);
  plan_motion(plan, effect, emitter, step_rate);
  plan_course(plan, step_rate);
  plan_looks(plan, effect, step_rate, venue.first_frame);
  for (const Spawn& spawn : source.spawns) {
    const float per_step = narrow(spawn.rate / step_rate * kOnTime);
    plan.spawns.push_back({spawn, find_emitter(effect, spawn.emitter).value(), per_step});
    plan.triggers[static_cast<std::size_t>(spawn.on)] = true;
  }
  for (const std::string& name : source.report.value_or(Names{})) {
    const auto event = static_cast<std::size_t>(name == "death"  ? Trigger::death
                                                : name == "apex" ? Trigger::apex
                                                                 : Trigger::collision);
    plan.triggers[event] = plan.reports[event] = true;
  }
  plan_colliders(plan, effect, emitter);
  plan.layout = layout_of(effect, plan, venue.solid);
  if (plan.layout.color != 0) plan.uniform_look.reset();
  return plan;
}

}  // namespace mote
