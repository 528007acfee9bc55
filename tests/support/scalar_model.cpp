#include "support/scalar_model.hpp"
#include "effect/field_types.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace mote::test {
namespace {

constexpr double kRadians = std::numbers::pi / 180;
constexpr double kNearPixels = 3e-3;
constexpr double kNearSeconds = 2e-6;

Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
Pair operator*(Pair a, double k) { return {a.x * k, a.y * k}; }
double length(Pair a) { return std::hypot(a.x, a.y); }
Pair unit(Pair a) { return length(a) > 0 ? a * (1 / length(a)) : Pair{}; }
Pair clockwise(Pair a) { return {-a.y, a.x}; }
Pair turned(Pair a, double angle) { return a * std::cos(angle) + clockwise(a) * std::sin(angle); }
Pair polar(double radius, double angle) { return Pair{std::cos(angle), std::sin(angle)} * radius; }

double draw(Range range, std::uint32_t seed, RandomStream purpose) {
  if (range.low == range.high) return range.low;
  return range.low + (range.high - range.low) * random_unit(seed, purpose);
}

int draw_count(Range range, std::uint32_t seed) {
  const double u = random_bits(seed, RandomStream::count) / 4294967296.0;
  return static_cast<int>(range.low + u * (range.high - range.low + 1));
}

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

bool moves(const Emitter& emitter) {
  return emitter.path || emitter.drivers.find("position") != nullptr;
}

/// The two numbers from 0 to 1 that pick the point of birth `number`, in an even order.
Pair even_units(const Shape& shape, SeedSequence seeds, std::uint32_t number, int index,
                int burst) {
  constexpr double kPlastic = 1.324717957244746;
  const auto along = [&](std::uint32_t start, double step) {
    return std::fmod(start * 0x1p-32 + number * step, 1.0);
  };
  const double golden = along(seeds.offset, 1 / std::numbers::phi);
  const bool ring = shape.type == ShapeType::ring;
  if (burst > 1) {
    const double stratum = (index + (ring ? 0 : 0.5)) / burst;
    return shape.type == ShapeType::circle ? Pair{golden, stratum} : Pair{stratum, golden};
  }
  const bool thin = shape.type == ShapeType::line || shape.type == ShapeType::path ||
                    (ring && shape.radius.low == shape.radius.high);
  return {thin ? golden : along(seeds.offset, 1 / kPlastic),
          along(mix(seeds.offset), 1 / kPlastic / kPlastic)};
}

Pair point_in(const Shape& shape, Pair units) {
  const auto [a, b] = units;
  const Points& p = shape.points;
  switch (shape.type) {
    case ShapeType::line:
      return shape.size * (a - 0.5);
    case ShapeType::rect:
      return {shape.size.x * (a - 0.5), shape.size.y * (b - 0.5)};
    case ShapeType::circle:
      return polar(shape.radius.low * std::sqrt(b), 360 * a * kRadians);
    case ShapeType::ring:
      return polar(std::lerp(shape.radius.low, shape.radius.high, b), 360 * a * kRadians);
    case ShapeType::path:
      return ReferencePath(p, shape.smooth).at(a).position;
    case ShapeType::polygon:  // a triangle whose corners run clockwise
      return p[0] + ((p[2] - p[0]) * (1 - b) + (p[1] - p[0]) * b) * std::sqrt(a);
    default:
      return {};
  }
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

ScalarModel::Pose ScalarModel::pose(std::size_t emitter, double seconds) {
  const Pair position = emitters_[emitter].at(seconds, parameters_).position;
  const std::optional<MotionPath>& path = live(emitter).path;
  if (!path) return {position};
  double since = seconds - path->delay;
  if (since > 0 && path->repeat != kEndless) {
    since = std::fmod(since, path->repeat);
    exceeds(std::min(since, path->repeat - since), 0, kNearSeconds);
  }
  const auto known = paths_.try_emplace(emitter, path->points, path->smooth).first;
  if (effect_.emitters[emitter].drivers.find("path.points") != nullptr)
    known->second = {path->points, path->smooth};
  const ReferencePath::Point point =
      known->second.at(reference_ease(path->ease, since / path->duration));
  return {position + point.position, path->orient ? point.radians : 0};
}

Pair ScalarModel::emitter_velocity(std::size_t emitter, double seconds) {
  constexpr double kMoment = 1e-7;
  const Pair before = pose(emitter, seconds + kMoment).position;
  return (pose(emitter, seconds + 2 * kMoment).position - before) * (1 / kMoment);
}

ScalarModel::Body* ScalarModel::spawn_body(std::size_t emitter, const Origin& origin) {
  Source& source = sources_[emitter];
  const std::uint32_t seed = origin.seeds.seed(origin.number);
  Body body{.id = source.id++, .seed = seed};
  if (static_cast<double>(source.counts.alive) >= effect_.emitters[emitter].resolved_capacity) {
    ++source.counts.dropped;
    return nullptr;
  }
  ++source.counts.alive;
  ++source.counts.emitted;
  const double time = clock(emitter) - origin.ago;
  body.born = source.constant ? source.constant
                              : std::make_shared<Emitter>(emitters_[emitter].at(time, parameters_));
  const Emitter& e = *body.born;
  for (const Animation& animation : e.drivers.animations)
    exceeds(distance_to_keyframe(animation, time), 0, kNearSeconds);
  if (!origin.is_child || (moves(e) && e.space == Space::local)) body.carrier = pose(emitter, time);
  const auto point_of = [&](const Shape& shape, std::uint32_t own_seed) {
    return point_in(shape,
                    shape.order == Order::even
                        ? even_units(shape, origin.seeds, origin.number, origin.index, origin.burst)
                        : Pair{random_unit(own_seed, RandomStream::shape_a),
                               random_unit(own_seed, RandomStream::shape_b)});
  };
  const double angle = draw({e.angle - e.spread, e.angle + e.spread}, seed, RandomStream::angle);
  body.anchor = origin.is_child ? origin.place : body.carrier.position;
  body.x = body.anchor + turned(point_of(e.shape, seed), body.carrier.radians);
  body.v =
      turned(polar(draw(e.speed, seed, RandomStream::speed), angle * kRadians + origin.heading) +
                 Pair{draw(e.velocity.x, seed, RandomStream::velocity_x),
                      draw(e.velocity.y, seed, RandomStream::velocity_y)},
             body.carrier.radians);
  if (const double share = live(emitter).inherit_velocity; share != 0 && !origin.is_child) {
    body.v = body.v + emitter_velocity(emitter, time) * share;
  }
  if (e.goal) {
    body.goal = e.goal->position.value_or(body.anchor) +
                point_of(e.goal->shape, random_bits(seed, RandomStream::goal));
  }
  body.lifetime = draw(e.lifetime, seed, RandomStream::lifetime);
  body.size = draw(e.size, seed, RandomStream::size);
  body.mass = draw(e.mass, seed, RandomStream::mass);
  body.color = e.color[random_index(seed, RandomStream::color, e.color.size())];
  body.moved = origin.ago;
  return &source.bodies.emplace_back(body);
}

void ScalarModel::spawn_children(const Event& event) {
  Origin origin = event.origin;
  for (origin.index = 0; origin.index < origin.burst; ++origin.index) {
    origin.number = origin.index;
    Body* child = spawn_body(event.emitter, origin);
    if (child == nullptr) continue;
    child->v = child->v + event.velocity;
    child->color = event.color.value_or(child->color);
  }
}

/// Sums the area under a keyed rate in tiny slices, up to the next birth or else to `until`.
double ScalarModel::next_keyed_birth(std::size_t emitter, double until) {
  Source& source = sources_[emitter];
  const Animation& rate = *effect_.emitters[emitter].drivers.find("rate");
  while (source.counted < until) {
    const double near = std::max(distance_to_keyframe(rate, source.counted), 1e-8);
    const double slice = std::min({1e-4, near, until - source.counted});
    const double height =
        std::max(keyed_value(rate, 0, source.counted + slice / 2, parameters_), 0.0);
    if (height * slice >= source.area_left) {
      exceeds(height, 0, 0.2);  // the time of a birth is ill-conditioned where the rate is near 0
      return source.counted += std::exchange(source.area_left, 0) / height;
    }
    source.area_left -= height * slice;
    source.counted += slice;
  }
  exceeds(source.area_left, 0, 5e-5);
  return kEndless;
}

void ScalarModel::emit(std::size_t emitter) {
  const Emitter& e = effect_.emitters[emitter];
  Source& source = sources_[emitter];
  const double now = clock(emitter);
  if (now < 0) return;
  const bool keyed = e.drivers.find("rate") != nullptr;
  const auto bear_own = [&](double at, int index = 0, int burst = 0) {
    return spawn_body(emitter, {.ago = now - at,
                                .seeds = source.seeds,
                                .number = source.number++,
                                .index = index,
                                .burst = burst});
  };
  const auto wait = [&](SeedSequence seeds) {
    return -std::log((random_bits(seeds.seed(source.number), RandomStream::interval) + 0.5) /
                     4294967296.0);
  };
  for (const PlacedParticle& placed : now == 0 ? e.particles : std::vector<PlacedParticle>{}) {
    Body* body = bear_own(0);
    if (body == nullptr) continue;
    if (placed.position) body->x = body->anchor + turned(*placed.position, body->carrier.radians);
    if (placed.velocity) body->v = turned(*placed.velocity, body->carrier.radians);
    body->size = placed.size.value_or(body->size);
    body->mass = placed.mass.value_or(body->mass);
    body->color = placed.color.value_or(body->color);
  }
  const bool even = e.timing == Timing::even;
  const bool unbroken = e.duration >= e.repeat;
  while (true) {
    const double start = source.starts == 0 ? e.delay : e.delay + source.starts * e.repeat;
    if (keyed && source.rate_start != kEndless) {
      source.next_birth = next_keyed_birth(
          emitter, std::min({now, start, unbroken ? kEndless : source.rate_start + e.duration}));
    }
    const double next = std::min(start, source.next_birth);
    if (next != 0 && exceeds(next, now, kNearSeconds)) return;
    if (source.next_birth <= start) {
      bear_own(next);
      ++source.rate_births;
      source.next_birth = even ? source.rate_start + (source.rate_births + 1) / e.rate
                               : next + wait(source.seeds) / e.rate;
      source.area_left = even ? 1 : wait(source.seeds);
    } else {
      const int burst = draw_count(emitters_[emitter].at(next, parameters_).burst,
                                   source.seeds.seed(source.starts++));
      for (int i = 0; i < burst; ++i) bear_own(next, i, burst);
      if ((e.rate == 0 && !keyed) || (unbroken && source.starts > 1)) continue;
      source.rate_start = start;
      source.rate_births = 0;
      source.counted = start;
      source.area_left = even ? 1 : wait({source.seeds.offset, source.seeds.mask + source.starts});
      source.next_birth = start + source.area_left / e.rate;
    }
    if (!keyed && !unbroken &&
        exceeds(source.next_birth, source.rate_start + e.duration, kNearSeconds)) {
      source.next_birth = kEndless;
    }
  }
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
