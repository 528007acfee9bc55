#include "support/scalar_model.hpp"
#include "effect/field_types.hpp"
#include "support/model_math.hpp"

#include <algorithm>
#include <cmath>

#include <utility>

namespace mote::test {
namespace {

using namespace model;

template <class Value, class Channel>
double sample(const std::vector<Stop<Value>>& stops, double t, Channel channel) {
  if (stops.empty()) return 1;
  if (t <= stops.front().t) return channel(stops.front().value);
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (t > stops[i].t) continue;
    return std::lerp(
        channel(stops[i - 1].value), channel(stops[i].value),
        reference_ease(stops[i - 1].ease, (t - stops[i - 1].t) / (stops[i].t - stops[i - 1].t)));
  }
  return channel(stops.back().value);
}

double sample(const Curve& curve, double t) {
  return sample(curve, t, [](double value) { return value; });
}

double speed_share(const ScalarModel::Body& body) {
  const Range range = body.born->speed_range;
  return (length(body.v) - range.low) / std::max(range.high - range.low, 1e-6);
}

double tinted(const ScalarModel::Body& body, double t, std::uint8_t Color::*channel) {
  const auto factor = [&](const Gradient& gradient, double x) {
    return std::clamp(sample(gradient, x, [&](Color color) { return color.*channel / 255.0; }), 0.0,
                      1.0);
  };
  return body.color.*channel * factor(body.born->color_over_life, t) *
         factor(body.born->color_over_speed, speed_share(body));
}

double colliding_size(const ScalarModel::Body& body) {
  return std::max(body.size * sample(body.born->size_over_life, body.age / body.lifetime), 0.0);
}

}  // namespace

ScalarModel::ScalarModel(const EffectData& effect, std::uint64_t seed)
    : effect_(effect),
      h_(1 / effect.step_rate),
      sources_(effect.emitters.size()),
      parameters_(effect.parameters),
      emitters_(effect.emitters.begin(), effect.emitters.end()),
      fields_(effect.fields.begin(), effect.fields.end()) {
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const std::uint64_t bits = combine(seed, i);
    sources_[i].seeds = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    steps_ = std::min(steps_, -std::lround(effect.emitters[i].prewarm / h_));
    if (effect.emitters[i].drivers.empty())
      sources_[i].constant = std::make_shared<Emitter>(effect.emitters[i]);
  }
  first_step_ = steps_;
  integrate_newborns();
  while (steps_ < 0) step();
}

bool ScalarModel::exceeds(double a, double b, double margin) {
  // Under an eased rate, and on a spline, the engine follows chords.
  close_call_ = close_call_ || std::abs(a - b) < margin * (effect_.parameters.empty() ? 1 : 8);
  return a > b;
}

double ScalarModel::size_of(const Body& body) {
  return colliding_size(body) *
         std::max(sample(body.born->size_over_speed, speed_share(body)), 0.0);
}

std::array<double, 4> ScalarModel::color_of(const Body& body) {
  const Emitter& e = *body.born;
  const double t = body.age / body.lifetime;
  const double opacity =
      draw(e.alpha, body.seed, RandomStream::alpha) * sample(e.alpha_over_life, t);
  return {tinted(body, t, &Color::r) / 255, tinted(body, t, &Color::g) / 255,
          tinted(body, t, &Color::b) / 255,
          std::clamp(tinted(body, t, &Color::a) / 255 * opacity, 0.0, 1.0)};
}

/// The seconds since the emitter's own prewarm began.
double ScalarModel::clock(std::size_t emitter) const {
  return static_cast<double>(steps_ + std::lround(effect_.emitters[emitter].prewarm / h_)) * h_;
}

// Live keys have the values of the middle of the step.
const Emitter& ScalarModel::live(std::size_t emitter) const {
  return emitters_[emitter].at(std::max(clock(emitter) - h_ / 2, 0.0), parameters_);
}

const Field& ScalarModel::live_field(std::size_t field) const {
  return fields_[field].at(std::max((static_cast<double>(steps_ - first_step_) - 0.5) * h_, 0.0),
                           parameters_);
}

Pair ScalarModel::acceleration(std::size_t emitter, const Body& body) {
  // Only an emitter that no spawn names is itself the centre.
  const Emitter& source = effect_.emitters[emitter];
  const bool follows =
      moves(source) && source.space == Space::world && !is_spawned(effect_, emitter);
  const Pair outward =
      unit(body.x - (follows ? pose(emitter, clock(emitter)).position : body.anchor));
  const Emitter& e = live(emitter);
  Pair a =
      e.gravity + outward * draw(e.radial_acceleration, body.seed, RandomStream::radial) +
      clockwise(outward) * draw(e.tangential_acceleration, body.seed, RandomStream::tangential);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = live_field(i);
    if (!acts_on(field.emitters, effect_, emitter)) continue;
    if (field.delay > 0 && exceeds(field.delay, body.age, kNearSeconds)) continue;
    const Pair d = field.position - body.x;
    const double r = length(d);
    const double strength = field_strength(field);
    if (field.type == FieldType::point) {
      a = a + d * (effect_.gravitational_constant * field.mass /
                   std::pow(r * r + field.softening * field.softening, 1.5));
    } else if (field.type == FieldType::target) {
      a = a + unit(d) * strength;
    } else if (field.type == FieldType::vortex) {
      a = a + clockwise(unit(d * -1)) *
                  (strength * 2 * r * field.radius / (r * r + field.radius * field.radius));
    } else {
      a = a + (field.velocity - body.v) * std::max(strength, 0.0);
    }
  }
  return a;
}

void ScalarModel::apply_kill_radius(std::size_t emitter, Body& body, Pair from) {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Field& field = live_field(i);
    if (field.kill_radius == 0 || !acts_on(field.emitters, effect_, emitter)) continue;
    if (field.delay > 0 && body.age - body.moved < field.delay) continue;
    const Pair path = body.v * body.moved;
    const Pair d = field.position - from;
    const double along = d.x * unit(path).x + d.y * unit(path).y;
    const Pair nearest = from + unit(path) * std::clamp(along, 0.0, length(path));
    if (exceeds(length(field.position - nearest), field.kill_radius, kNearPixels)) continue;
    body.dead = true;
    body.x = nearest;
    from = nearest - path;
  }
}

void ScalarModel::apply_bounds(Body& body) {
  const Bounds& bounds = *effect_.bounds;
  for (double Pair::*axis : {&Pair::x, &Pair::y}) {
    double& x = body.x.*axis;
    double& v = body.v.*axis;
    const double rim = bounds.edge == Edge::bounce ? colliding_size(body) / 2 : 0;
    const double wall = (*bounds.size).*axis / 2 - rim;
    if (!exceeds(std::abs(x), wall, kNearPixels)) continue;
    const double side = x > 0 ? 1 : -1;
    if (bounds.edge == Edge::kill) body.dead = true;
    if (bounds.edge == Edge::wrap) x -= side * 2 * wall;
    if (bounds.edge == Edge::bounce) {
      const double overshoot = std::min(std::abs(x) - wall, std::max(v * side, 0.0) * body.moved);
      x = side * (wall - overshoot * bounds.restitution);
      if (v * side > 0) v *= -bounds.restitution;
    }
  }
}

void ScalarModel::steer(std::size_t emitter, Body& body, Pair from) {
  const Emitter& e = *body.born;
  if (moves(e) && e.space == Space::local) {
    const Pose before = std::exchange(body.carrier, pose(emitter, clock(emitter)));
    const double turn = body.carrier.radians - before.radians;
    for (Pair* point :
         {&from, &body.x, &body.anchor, e.goal && !e.goal->position ? &body.goal : nullptr}) {
      if (point != nullptr) *point = body.carrier.position + turned(*point - before.position, turn);
    }
    body.v = turned(body.v, turn);
  }
  if (!e.goal) return;
  const double arrive = draw(e.goal->arrive, body.seed, RandomStream::arrive);
  if (exceeds(arrive, body.age, kNearSeconds)) {
    // The cubic that starts with this position and velocity, and ends at rest on the goal.
    const double time = arrive - body.age + body.moved;
    const double t = body.moved;
    const Pair square = ((body.goal - from) * 3 - body.v * (2 * time)) * std::pow(time, -2);
    const Pair cube = ((from - body.goal) * 2 + body.v * time) * std::pow(time, -3);
    body.x = from + body.v * t + square * (t * t) + cube * (t * t * t);
    body.v = body.v + square * (2 * t) + cube * (3 * t * t);
  } else if (exceeds(arrive + std::max(e.goal->hold, h_), body.age, kNearSeconds)) {
    body.x = body.goal;
    body.v = {};
  }
}

void ScalarModel::move(std::size_t emitter, Body& body, double dt) {
  const Pair from = body.x;
  const bool rose = body.v.y < 0;
  const Pair a = acceleration(emitter, body);
  body.v = (body.v + a * dt) * std::pow(live(emitter).drag, 60 * dt);
  body.x = body.x + body.v * dt;
  body.age += dt;
  body.moved = dt;
  steer(emitter, body, from);
  // Walls see the velocity of the whole move.
  const Pair own = body.v;
  const Pair mean = body.v = dt > 0 ? (body.x - from) * (1 / dt) : own;
  apply_kill_radius(emitter, body, from);
  if (effect_.bounds) apply_bounds(body);
  body.path = body.v;
  body.v = own + (body.v - mean);
  if (exceeds(body.age, body.lifetime, kNearSeconds)) body.dead = true;
  body.apex = rose && exceeds(body.v.y, 0, 1e-3);
  if (body.dead) --sources_[emitter].counts.alive;
}

/// Returns whether the event kills the parent.
bool ScalarModel::fire(std::size_t emitter, const Body& parent, std::size_t index, double at_age,
                       int occurrence) {
  const Spawn spawn = live(emitter).spawns[index];
  const SeedSequence events{random_bits(parent.seed, RandomStream::children),
                            parent.seed + static_cast<std::uint32_t>(index) * kGolden};
  const std::uint32_t seed = events.seed(occurrence);
  if (random_unit(seed, RandomStream::chance) >= spawn.chance) return false;
  const double ago = parent.age - at_age;
  const double heading = spawn.orient == Orient::velocity ? std::atan2(parent.v.y, parent.v.x) : 0;
  Event event{.emitter = *find_emitter(effect_, spawn.emitter),
              .origin = {.place = parent.x - parent.path * ago,
                         .ago = ago,
                         .heading = heading,
                         .is_child = true,
                         .seeds = {seed, random_bits(seed, RandomStream::children)},
                         .burst = draw_count(spawn.count, seed)},
              .velocity = parent.v * spawn.inherit_velocity,
              .wait = draw(spawn.delay, seed, RandomStream::spawn_delay) - ago};
  if (random_unit(seed, RandomStream::inherit_color) < spawn.inherit_color.value) {
    event.color = parent.color;
    for (std::uint8_t Color::*c : {&Color::r, &Color::g, &Color::b}) {
      (*event.color).*c = std::lround(tinted(parent, at_age / parent.lifetime, c));
    }
  }
  if (is_delayed(effect_.emitters[emitter], index)) {
    waiting_[{emitter, index}].push_back(event);
  } else {
    spawn_children(event);
  }
  return spawn.kill;
}

void ScalarModel::run_events(std::size_t emitter, std::size_t index) {
  const std::vector<Spawn>& spawns = effect_.emitters[emitter].spawns;
  const Body body = sources_[emitter].bodies[index];
  double last_age = std::min(body.age, body.lifetime);
  bool killed = false;
  const auto run = [&](std::size_t i, double at_age, int occurrence) {
    if (!fire(emitter, body, i, at_age, occurrence)) return;
    killed = true;
    last_age = at_age;
  };
  const auto run_all = [&](Trigger trigger, double at_age, int occurrence) {
    for (std::size_t i = 0; i < spawns.size(); ++i) {
      if (spawns[i].on == trigger) run(i, at_age, occurrence);
    }
  };

  if (body.newborn) run_all(Trigger::birth, 0, 0);
  const bool stillborn = killed;
  for (std::size_t i = 0; i < spawns.size() && !stillborn; ++i) {
    if (spawns[i].on != Trigger::alive) continue;
    const int k = static_cast<int>((body.age - body.moved) * spawns[i].rate) + 1;
    if (exceeds(last_age, k / spawns[i].rate, kNearSeconds)) run(i, k / spawns[i].rate, k);
  }
  if (body.apex && !killed)
    run_all(Trigger::apex, last_age, static_cast<int>(body.age / h_ + 1e-7));
  if (killed || body.dead) run_all(Trigger::death, last_age, 0);

  Body& stored = sources_[emitter].bodies[index];
  if (killed && !body.dead) --sources_[emitter].counts.alive;
  stored.dead = body.dead || killed;
  stored.newborn = false;
}

void ScalarModel::run_generation(bool newborns) {
  std::vector<std::pair<std::size_t, std::size_t>> moved;
  for (std::size_t emitter = 0; emitter < sources_.size(); ++emitter) {
    for (std::size_t i = 0; i < sources_[emitter].bodies.size(); ++i) {
      Body& body = sources_[emitter].bodies[i];
      if (body.newborn != newborns) continue;
      move(emitter, body, newborns ? body.moved : h_);
      moved.emplace_back(emitter, i);
    }
  }
  std::vector<Event> due;
  for (auto& [spawn, events] : waiting_) {
    std::erase_if(events, [&](Event& event) {
      if (event.newborn != newborns) return false;
      event.wait -= std::exchange(event.newborn, false) ? 0 : h_;
      if (exceeds(event.wait, 0, kNearSeconds)) return false;
      event.origin.ago = -event.wait;
      due.push_back(event);
      return true;
    });
  }
  for (const auto& [emitter, index] : moved) run_events(emitter, index);
  for (const Event& event : due) spawn_children(event);
}

void ScalarModel::integrate_newborns() {
  for (std::size_t emitter = 0; emitter < sources_.size(); ++emitter) emit(emitter);
  // Without cycles, a chain has each emitter at most once, and a delay after each.
  for (std::size_t i = 0; i < 2 * sources_.size(); ++i) run_generation(true);
  for (Source& source : sources_)
    std::erase_if(source.bodies, [](const Body& b) { return b.dead; });
}

void ScalarModel::step() {
  ++steps_;
  run_generation(false);
  integrate_newborns();
}

}  // namespace mote::test
