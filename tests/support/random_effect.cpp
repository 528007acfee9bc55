#include "support/random_effect.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/random.hpp"
#include "effect/shared_effect.hpp"
#include "effect/validate.hpp"
#include "support/random_drivers.hpp"
#include "support/random_looks.hpp"
#include "support/random_values.hpp"

namespace mote::test {
namespace {

class EffectGenerator : RandomValues {
 public:
  EffectGenerator(std::uint64_t seed, const RandomEffectOptions& options)
      : RandomValues(seed), options_(options) {}

  EffectData effect() {
    EffectData data;
    data.step_rate = maybe(0.3) ? whole(30, 144) : 60;
    data.canvas = {{200, 150}, opaque_color(), 2, maybe(0.5) ? real(0.05, 0.9) : 1, maybe(0.3)};
    const int emitters = whole(1, 3);
    for (int i = 0; i < emitters; ++i) {
      data.emitters.push_back(emitter());
      if (options_.wild && maybe(0.3)) data.emitters.back().name = 'e' + std::to_string(i);
    }
    for (int i = 0; i < emitters; ++i) {
      // Without cycles, spawns lead only to later emitters.
      const int first = options_.wild ? 0 : i + 1;
      while (first < emitters && data.emitters[i].spawns.size() < 2 && maybe(0.55)) {
        data.emitters[i].spawns.push_back(spawn(name_of(data, whole(first, emitters - 1))));
      }
    }
    for (int i = whole(0, 3); i > 0; --i) data.fields.push_back(field(data));
    if (maybe(0.6))
      data.bounds = {Pair{real(150, 400), real(150, 300)}, one_of<Edge>(3), real(0.3, 1)};
    if (options_.wild) {
      add_bodies_and_sprites(data);
      vary_scene(data);
    }
    for (Emitter& e : data.emitters) {
      if (options_.wild && maybe(0.4)) add_course(e);
    }
    return data;
  }

 private:
  Curve curve() {
    if (maybe(0.4)) return {};
    return {
        {real(0, 0.2), real(0, 1.5)}, {real(0.3, 0.7), real(0, 1.5)}, {real(0.8, 1), real(0, 1)}};
  }

  void add_births(Emitter& e) {
    e.rate = maybe(0.8) ? real(5, 40) * options_.crowd : 0;
    e.timing = one_of<Timing>(2);
    if (maybe(0.5)) e.burst = counts(1, static_cast<int>(20 * options_.crowd));
    if (maybe(0.3)) e.delay = real(0, 0.4);
    if (maybe(0.4)) e.duration = real(0.1, 0.8);
    if (maybe(0.4)) e.repeat = real(0.3, 0.9);
    if (maybe(0.2)) e.prewarm = real(0, 0.5);
    e.capacity = std::floor((maybe(0.2) ? 25 : 300) * options_.crowd);
    if (maybe(0.9)) e.lifetime = range(0.005, 1.2);
    while (maybe(0.25)) {
      PlacedParticle& placed = e.particles.emplace_back();
      if (maybe(0.7)) placed.position = pair(40);
      if (maybe(0.7)) placed.velocity = pair(80);
      if (maybe(0.5)) placed.size = real(1, 12);
      if (maybe(0.5)) placed.mass = real(0, 9);
      if (maybe(0.5)) placed.color = color();
    }
  }

  void add_motion(Emitter& e) {
    e.position = pair(40);
    e.shape = {one_of<ShapeType>(5), pair(60), range(5, 30)};
    if (e.shape.type == ShapeType::circle) e.shape.radius.low = e.shape.radius.high;
    e.speed = range(20, 200);
    e.angle = real(-400, 400);
    e.spread = real(0, 180);
    if (maybe(0.4)) e.velocity = {range(-60, 60), range(-60, 60)};
    if (maybe(0.7)) e.gravity = pair(300);
    if (maybe(0.6)) e.drag = real(0.93, 1);
    // On the emitter's own point their direction is a matter of rounding.
    if (e.shape.type == ShapeType::ring || options_.wild) {
      if (maybe(0.7)) e.radial_acceleration = range(-30, 150);
      if (maybe(0.7)) e.tangential_acceleration = range(-100, 100);
    }
    e.mass = range(0.5, 4);
  }

  void add_looks(Emitter& e) {
    e.size = range(0.2, 12);
    if (maybe(0.5)) e.rotation = range(-360, 360);
    if (maybe(0.4)) e.spin = range(-400, 400);
    if (maybe(0.4)) e.aspect = real(0.1, 3);
    if (maybe(0.3)) e.pivot = {real(0, 1), real(0, 1)};
    if (maybe(0.3)) e.align = Align::velocity;
    e.layer = whole(0, 1);
    e.color = {color()};
    while (maybe(0.5)) e.color.push_back(color());
    e.alpha = range(0.2, 1);
    e.size_over_life = curve();
    e.alpha_over_life = curve();
    if (maybe(0.5)) e.color_over_life = {{0, color()}, {real(0.2, 0.8), color()}, {1, color()}};
    e.draw = one_of<DrawMode>(4);
    e.blend = one_of<BlendMode>(4);
  }

  Emitter emitter() {
    Emitter e;
    add_births(e);
    add_motion(e);
    add_looks(e);
    return e;
  }

  Spawn spawn(std::string target) {
    return {.on = one_of<Trigger>(4),
            .emitter = std::move(target),
            .count = counts(0, 2),
            .rate = real(1, 8),
            .chance = maybe(0.5) ? 1 : real(0.2, 1),
            .inherit_velocity = maybe(0.5) ? real(-0.5, 1) : 0,
            .inherit_color = {maybe(0.5) ? real(0, 1) : 0},
            .kill = maybe(0.25),
            .orient = one_of<Orient>(2)};
  }

  Field field(const EffectData& data) {
    Field f;
    f.type = one_of<FieldType>(options_.wild ? 5 : 4);
    if (maybe(0.3)) f.delay = real(0, 0.4);
    if (maybe(0.3)) f.emitters = Names{name_of(data, 0)};
    f.position = pair(90);
    if (maybe(0.3)) f.kill_radius = real(2, 15);
    f.mass = real(-150, 300);
    f.softening = options_.wild && maybe(0.5) ? 0 : real(30, 60);
    f.strength = f.type == FieldType::wind ? real(0, 4) : real(-100, 200);
    f.radius = real(30, 100);
    f.velocity = pair(100);
    f.scale = real(20, 100);
    f.speed = real(0, 3);
    if (options_.wild && maybe(0.3)) f.range = real(20, 150);
    if (options_.wild && maybe(0.2)) f.mask = whole(1, 3);
    return f;
  }

  Image image() {
    Image made{whole(1, 20), whole(1, 20)};
    while (static_cast<int>(made.pixels.size()) < made.width * made.height) {
      made.pixels.push_back(made.pixels.empty() || maybe(0.7) ? opaque_color() : Color{0, 0, 0, 0});
    }
    return made;
  }

  ColliderShape collider_shape() {
    ColliderShape shape{one_of<ColliderType>(6), pair(90), real(0, 30)};
    // A point in each quadrant, in turn, never makes a polygon cross itself.
    shape.points = {{real(1, 50), real(1, 50)},
                    {-real(1, 50), real(1, 50)},
                    {-real(1, 50), -real(1, 50)},
                    {real(1, 50), -real(1, 50)}};
    shape.tile = real(5, 30);
    shape.rows.assign(static_cast<std::size_t>(whole(1, 6)), {"......"});
    for (TileRow& row : shape.rows) {
      for (char& cell : row.cells) cell = maybe(0.4) ? '#' : '.';
    }
    return shape;
  }

  /// A value for an `emitters` key.
  std::optional<Names> some_emitters(const EffectData& data) {
    return maybe(0.3) ? std::optional(Names{name_of(data, 0)}) : std::nullopt;
  }

  void vary_scene(EffectData& data) {
    data.seed = whole(0, 1000);
    if (maybe(0.3)) data.gravitational_constant = real(-1000, 8000);
    if (maybe(0.3)) data.canvas.size = {1.0 * whole(100, 200), 1.0 * whole(100, 150)};
    if (maybe(0.3)) data.canvas.center = pair(30);
    if (maybe(0.3)) data.canvas.scale = real(0.5, 2);
    data.canvas.duration = real(1, 3);
    data.labels.color = color();
    if (data.bounds) data.bounds->emitters = some_emitters(data);
    if (!data.fields.empty() && maybe(0.5)) data.fields.back().name = "last";
    if (!data.colliders.empty() && maybe(0.5)) data.colliders.back().name = "last";
  }

  void add_bodies_and_sprites(EffectData& data) {
    const auto some = [&] { return some_emitters(data); };
    const bool few = options_.crowd < 50;
    if (maybe(0.35) && few) {
      data.gravitation = {maybe(0.5) ? 0 : real(1, 9), one_of<Method>(3), real(0.001, 0.05),
                          some()};
    }
    if (maybe(0.35) && few) data.collisions = {one_of<Response>(2), real(0, 1), some()};
    if (maybe(0.3) && few) {
      data.links = {real(20, 40) / std::sqrt(options_.crowd),
                    maybe(0.7) ? real(-5, 9) : 0,
                    color(),
                    real(0.2, 3),
                    maybe(0.5),
                    some()};
    }
    while (maybe(0.4)) {
      data.colliders.push_back({"", pair(70), collider_shape(), real(0, 1), real(0, 1), maybe(0.2),
                                color(), some(), maybe(0.5) ? real(-180, 180) : 0, maybe(0.2),
                                maybe(0.2) ? whole(1, 3) : kAllMaskBits});
    }
    for (int i = 0; i < 5; ++i) data.images.emplace_back(image());
    for (Emitter& e : data.emitters) {
      if (maybe(0.25)) e.space = Space::local;
      if (maybe(0.3)) e.rate_per_pixel = real(0, 0.3);
      if (maybe(0.3)) e.inherit_velocity = real(0, 0.2);
      if (maybe(0.3)) e.report = {"death", maybe(0.5) ? "collision" : "apex"};
      if (maybe(0.1)) e.ignore_level = true;
      e.stretch = real(0, 0.1);
      if (maybe(0.2)) e.collision_size = real(0, 9);
      if (maybe(0.2)) e.mask = whole(1, 3);
      if (maybe(0.2)) e.priority = whole(-1, 1);
      if (maybe(0.2)) e.orbit = range(-1, 1.5);
      if (maybe(0.3))
        e.sprite = {
            .play = one_of<Playback>(3), .first_image = 1, .image_count = maybe(0.3) ? 1U : 4U};
      if (e.sprite) e.sprite->fps = real(0, 40);
      if (e.sprite && maybe(0.5)) e.draw = DrawMode::sprite;
      if (maybe(0.2) && few) e.trail = {real(0.01, 0.6), real(0, 2), curve(), e.color_over_life};
      if (maybe(0.15))
        e.shape = {.type = maybe(0.7) ? ShapeType::image : ShapeType::text,
                   .text = "a",
                   .scale = real(0.5, 4),
                   .colors = maybe(0.5),
                   .stencil = image()};
      for (PlacedParticle& placed : e.particles) placed.glyphs = {{0, {5, 0}, {6, 8}}};
      for (Spawn& event : e.spawns) {
        // A cycle of births fills the capacity in every step, which takes long in a large crowd.
        if (!few && event.on == Trigger::birth) event.on = Trigger::apex;
        if (!maybe(0.3)) continue;
        event.on = Trigger::collision;
        event.orient = one_of<Orient>(3);
      }
    }
  }

  void add_course(Emitter& e) {
    if (maybe(0.3)) e.cycles = whole(1, 3);
    if (maybe(0.3)) e.shape.arc = range(-400, 400);
    if (maybe(0.3)) e.shape.aspect = real(0, 2);
    if (maybe(0.3)) e.aim = Aim::outward;
    if (maybe(0.3)) e.angle_step = real(-100, 100);
    if (maybe(0.3)) e.speed_over_life = curve();
    if (maybe(0.2)) e.linear_acceleration = range(-100, 100);
    if (maybe(0.2)) e.damping = range(0, 400);
    if (maybe(0.2)) e.max_speed = real(0, 150);
    if (maybe(0.3)) e.revolve = range(-400, 400);
    if (maybe(0.3)) e.align = Align::angle;
    if (maybe(0.3)) e.aspect_over_life = curve();
    for (std::optional<Color>* key : {&e.color_spread, &e.end_color, &e.end_color_spread}) {
      if (maybe(0.3)) *key = color();
    }
    if (e.sprite && maybe(0.3)) e.sprite->play = Playback::once;
    for (std::size_t i = 0; i < kQuantities; ++i) {
      Change change{.of = static_cast<Quantity>(i), .curve = curve()};
      const double most = change.of == Quantity::alpha ? 1 : change.of == Quantity::size ? 12 : 200;
      if (maybe(0.5)) change.to = range(-most / 4, most);
      if (maybe(0.5)) change.by = range(-most, most);
      if (maybe(0.3)) change.period = range(0.05, 1);
      if (maybe(0.2) && (change.of != Quantity::radius || e.shape.is_round())) {
        e.changes.push_back(change);
      }
    }
  }

  RandomEffectOptions options_;
};

/// A pile, a liquid or a flock, in place of any other collisions.
void add_matter(EffectData& effect, std::uint64_t seed) {
  RandomValues random(mix64(seed));
  effect.collisions.reset();
  effect.gravitation.reset();
  Emitter& first = effect.emitters[0];
  if (random.maybe(0.3)) first.arrows = random.one_of<Arrows>(3);
  first.arrow_time = random.real(0.05, 0.3);
  if (first.trail && random.maybe(0.5)) first.trail->length = kEndless;

  std::optional<Names> emitters;
  if (random.maybe(0.3)) emitters = Names{name_of(effect, 0)};
  const double substeps = random.whole(1, 8);
  const int kind = random.whole(0, 2);
  if (kind == 0) {
    effect.collisions = {Response::bounce, random.real(0, 0.6), emitters, random.real(0, 0.6),
                         substeps};
  } else if (kind == 1) {
    effect.fluid = {random.real(3, 12), random.real(0, 1), random.real(0, 1), substeps, emitters};
    if (!first.sprite) first.draw = DrawMode::liquid;
  } else {
    effect.flock = {random.real(15, 60), random.real(0, 2),    random.real(0, 2),
                    random.real(0, 2),   random.real(40, 200), emitters};
  }
}

}  // namespace

Effect random_effect(std::uint64_t seed, const RandomEffectOptions& options) {
  EffectData data = EffectGenerator(seed, options).effect();
  // The periods have no common factor, so matter, styles and drivers meet in every combination.
  if (options.wild && seed % 5 == 2) add_matter(data, seed);
  if (options.wild && seed % 3 == 1) add_styles(data, seed);
  if (options.driven || (options.wild && seed % 2 == 0)) add_drivers(data, ~seed, options.wild);
  for (const Problem& problem : validate(data)) {
    if (problem.warning) continue;
    std::fprintf(stderr, "a random effect is invalid: %s\n", problem.cause.c_str());
    std::abort();
  }
  return make_effect(std::move(data));
}

}  // namespace mote::test
