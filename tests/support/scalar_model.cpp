#include "support/scalar_model.hpp"
#include "effect/field_types.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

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
    return std::lerp(channel(stops[i - 1].value), channel(stops[i].value),
                     (t - stops[i - 1].t) / (stops[i].t - stops[i - 1].t));
  }
  return channel(stops.back().value);
}

double sample(const Curve& curve, double t) {
  return sample(curve, t, [](double value) { return value; });
}

double tinted(const Emitter& emitter, Color base, double t, std::uint8_t Color::*channel) {
  return base.*channel *
         sample(emitter.color_over_life, t, [&](Color color) { return color.*channel / 255.0; });
}

Pair point_in(const Shape& shape, std::uint32_t seed) {
  const double a = random_unit(seed, RandomStream::shape_a);
  const double b = random_unit(seed, RandomStream::shape_b);
  switch (shape.type) {
    case ShapeType::line:
      return shape.size * (a - 0.5);
    case ShapeType::rect:
      return {shape.size.x * (a - 0.5), shape.size.y * (b - 0.5)};
    case ShapeType::circle:
      return polar(shape.radius.low * std::sqrt(b), 360 * a * kRadians);
    case ShapeType::ring:
      return polar(draw(shape.radius, seed, RandomStream::shape_b), 360 * a * kRadians);
    default:
      return {};
  }
}

}  // namespace

ScalarModel::ScalarModel(const EffectData& effect, std::uint64_t seed)
    : effect_(effect), h_(1 / effect.step_rate), sources_(effect.emitters.size()) {
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const std::uint64_t bits = combine(seed, i);
    sources_[i].seeds = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
    steps_ = std::min(steps_, -std::lround(effect.emitters[i].prewarm / h_));
  }
  integrate_newborns();
  while (steps_ < 0) step();
}

bool ScalarModel::exceeds(double a, double b, double margin) {
  close_call_ = close_call_ || std::abs(a - b) < margin;
  return a > b;
}

double ScalarModel::size_of(std::size_t emitter, const Body& body) const {
  return body.size * sample(effect_.emitters[emitter].size_over_life, body.age / body.lifetime);
}

std::array<double, 4> ScalarModel::color_of(std::size_t emitter, const Body& body) const {
  const Emitter& e = effect_.emitters[emitter];
  const double t = body.age / body.lifetime;
  const double opacity =
      draw(e.alpha, body.seed, RandomStream::alpha) * sample(e.alpha_over_life, t);
  return {tinted(e, body.color, t, &Color::r) / 255, tinted(e, body.color, t, &Color::g) / 255,
          tinted(e, body.color, t, &Color::b) / 255,
          std::min(1.0, tinted(e, body.color, t, &Color::a) / 255 * opacity)};
}

ScalarModel::Body* ScalarModel::spawn_body(std::size_t emitter, std::uint32_t seed, Pair place,
                                           double ago, double heading) {
  const Emitter& e = effect_.emitters[emitter];
  Source& source = sources_[emitter];
  Body body{.id = source.id++, .seed = seed};
  if (static_cast<double>(source.counts.alive) >= e.resolved_capacity) {
    ++source.counts.dropped;
    return nullptr;
  }
  ++source.counts.alive;
  ++source.counts.emitted;
  const double angle = draw({e.angle - e.spread, e.angle + e.spread}, seed, RandomStream::angle);
  body.anchor = place;
  body.x = place + point_in(e.shape, seed);
  body.v = polar(draw(e.speed, seed, RandomStream::speed), angle * kRadians + heading) +
           Pair{draw(e.velocity.x, seed, RandomStream::velocity_x),
                draw(e.velocity.y, seed, RandomStream::velocity_y)};
  body.lifetime = draw(e.lifetime, seed, RandomStream::lifetime);
  body.size = draw(e.size, seed, RandomStream::size);
  body.mass = draw(e.mass, seed, RandomStream::mass);
  body.color = e.color[random_index(seed, RandomStream::color, e.color.size())];
  body.moved = ago;
  return &source.bodies.emplace_back(body);
}

void ScalarModel::emit(std::size_t emitter) {
  const Emitter& e = effect_.emitters[emitter];
  Source& source = sources_[emitter];
  const long steps = steps_ + std::lround(e.prewarm / h_);
  if (steps < 0) return;
  const double now = static_cast<double>(steps) * h_;
  const auto bear_own = [&](double at) {
    return spawn_body(emitter, source.seeds.seed(source.number++), e.position, now - at);
  };
  const auto wait = [&](SeedSequence seeds) {
    return -std::log((random_bits(seeds.seed(source.number), RandomStream::interval) + 0.5) /
                     4294967296.0) /
           e.rate;
  };
  for (const PlacedParticle& placed : steps == 0 ? e.particles : std::vector<PlacedParticle>{}) {
    Body* body = bear_own(0);
    if (body == nullptr) continue;
    if (placed.position) body->x = e.position + *placed.position;
    body->v = placed.velocity.value_or(body->v);
    body->size = placed.size.value_or(body->size);
    body->mass = placed.mass.value_or(body->mass);
    body->color = placed.color.value_or(body->color);
  }
  const bool even = e.timing == Timing::even;
  const bool unbroken = e.duration >= e.repeat;
  while (true) {
    const double start = source.starts == 0 ? e.delay : e.delay + source.starts * e.repeat;
    const double next = std::min(start, source.next_birth);
    if (next != 0 && exceeds(next, now, kNearSeconds)) return;
    if (source.next_birth <= start) {
      bear_own(next);
      ++source.rate_births;
      source.next_birth =
          even ? source.rate_start + (source.rate_births + 1) / e.rate : next + wait(source.seeds);
    } else {
      for (int i = draw_count(e.burst, source.seeds.seed(source.starts++)); i > 0; --i)
        bear_own(next);
      if (e.rate == 0 || (unbroken && source.starts > 1)) continue;
      source.rate_start = start;
      source.rate_births = 0;
      source.next_birth =
          start +
          (even ? 1 / e.rate : wait({source.seeds.offset, source.seeds.mask + source.starts}));
    }
    if (!unbroken && exceeds(source.next_birth, source.rate_start + e.duration, kNearSeconds)) {
      source.next_birth = kEndless;
    }
  }
}

Pair ScalarModel::acceleration(std::size_t emitter, const Body& body) {
  const Emitter& e = effect_.emitters[emitter];
  const Pair outward = unit(body.x - body.anchor);
  Pair a =
      e.gravity + outward * draw(e.radial_acceleration, body.seed, RandomStream::radial) +
      clockwise(outward) * draw(e.tangential_acceleration, body.seed, RandomStream::tangential);
  for (const Field& field : effect_.fields) {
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
      a = a + (field.velocity - body.v) * strength;
    }
  }
  return a;
}

void ScalarModel::apply_kill_radius(std::size_t emitter, Body& body, Pair from) {
  for (const Field& field : effect_.fields) {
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

void ScalarModel::apply_bounds(std::size_t emitter, Body& body) {
  const Bounds& bounds = *effect_.bounds;
  for (double Pair::*axis : {&Pair::x, &Pair::y}) {
    double& x = body.x.*axis;
    double& v = body.v.*axis;
    const double rim = bounds.edge == Edge::bounce ? size_of(emitter, body) / 2 : 0;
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

void ScalarModel::move(std::size_t emitter, Body& body, double dt) {
  const Pair from = body.x;
  const bool rose = body.v.y < 0;
  body.v = (body.v + acceleration(emitter, body) * dt) *
           std::pow(effect_.emitters[emitter].drag, 60 * dt);
  body.x = body.x + body.v * dt;
  body.age += dt;
  body.moved = dt;
  apply_kill_radius(emitter, body, from);
  if (effect_.bounds) apply_bounds(emitter, body);
  if (exceeds(body.age, body.lifetime, kNearSeconds)) body.dead = true;
  body.apex = rose && exceeds(body.v.y, 0, 1e-3);
  if (body.dead) --sources_[emitter].counts.alive;
}

/// Returns whether the event kills the parent.
bool ScalarModel::fire(std::size_t emitter, const Body& parent, std::size_t index, double at_age,
                       int occurrence) {
  const Emitter& e = effect_.emitters[emitter];
  const Spawn& spawn = e.spawns[index];
  const SeedSequence events{random_bits(parent.seed, RandomStream::children),
                            parent.seed + static_cast<std::uint32_t>(index) * kGolden};
  const std::uint32_t seed = events.seed(occurrence);
  if (random_unit(seed, RandomStream::chance) >= spawn.chance) return false;
  const double ago = parent.age - at_age;
  const double heading = spawn.orient == Orient::velocity ? std::atan2(parent.v.y, parent.v.x) : 0;
  const SeedSequence children{seed, random_bits(seed, RandomStream::children)};
  for (int i = 0; i < draw_count(spawn.count, seed); ++i) {
    Body* child = spawn_body(*find_emitter(effect_, spawn.emitter), children.seed(i),
                             parent.x - parent.v * ago, ago, heading);
    if (child == nullptr) continue;
    child->v = child->v + parent.v * spawn.inherit_velocity;
    if (random_unit(seed, RandomStream::inherit_color) >= spawn.inherit_color.value) continue;
    child->color = parent.color;
    for (std::uint8_t Color::*c : {&Color::r, &Color::g, &Color::b}) {
      child->color.*c = std::lround(tinted(e, parent.color, at_age / parent.lifetime, c));
    }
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
  for (const auto& [emitter, index] : moved) run_events(emitter, index);
}

void ScalarModel::integrate_newborns() {
  for (std::size_t emitter = 0; emitter < sources_.size(); ++emitter) emit(emitter);
  // Without cycles, no chain is longer than there are emitters.
  for (std::size_t i = 0; i < sources_.size(); ++i) run_generation(true);
  for (Source& source : sources_)
    std::erase_if(source.bodies, [](const Body& b) { return b.dead; });
}

void ScalarModel::step() {
  ++steps_;
  run_generation(false);
  integrate_newborns();
}

}  // namespace mote::test
