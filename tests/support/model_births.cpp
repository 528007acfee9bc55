// When and where the scalar model's particles are born.

#include <algorithm>
#include <utility>

#include "support/model_math.hpp"
#include "support/scalar_model.hpp"

namespace mote::test {
namespace {

using namespace model;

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
  const auto spawn_own = [&](double at, int index = 0, int burst = 0) {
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
    Body* body = spawn_own(0);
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
      spawn_own(next);
      ++source.rate_births;
      source.next_birth = even ? source.rate_start + (source.rate_births + 1) / e.rate
                               : next + wait(source.seeds) / e.rate;
      source.area_left = even ? 1 : wait(source.seeds);
    } else {
      const int burst = draw_count(emitters_[emitter].at(next, parameters_).burst,
                                   source.seeds.seed(source.starts++));
      for (int i = 0; i < burst; ++i) spawn_own(next, i, burst);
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

}  // namespace mote::test
