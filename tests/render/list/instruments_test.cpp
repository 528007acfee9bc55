// A scene's own units, arrows, endless trails, and the batches of liquids.

#include <algorithm>
#include <numbers>

#include "mote/film.hpp"
#include "support/matter.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

// Astronomical units, solar masses and years.
constexpr const char* kEarth = R"(gravitational_constant = 39.478418
step_rate = 1200
gravitation = {}
canvas = { size = [400, 400], scale = 150 }
[[emitter]]
particle = [{ mass = 1, size = 0.2 }]
[[emitter]]
particle = [{ position = [1, 0], velocity = [0, 6.2831853], mass = 0, size = 0.04, label = "E" }]
)";

std::vector<Quad> figures_of(const World& world, Figure first, Figure last) {
  std::vector<Quad> quads = quads_of(world, {.zoom = 150});
  std::erase_if(quads, [&](const Quad& q) { return q.figure < first || q.figure > last; });
  return quads;
}

TEST(CanvasScale, GivesThePictureOfTheSameSceneInPixels) {
  const auto picture_of = [](const std::string& scene) {
    Played played(effect_of(scene));
    Film film(played.effect.canvas());
    const Picture picture = film.shoot(played.world, 0.5);
    return std::vector(picture.pixels.begin(), picture.pixels.end());
  };
  const std::vector<Color> in_pixels = picture_of(R"(
    canvas = { size = [200, 100], center = [16, 0], markers = true }
    bounds.edge = "bounce"
    collider = { position = [0, 32], shape.size = [64, 0], color = "red" }
    field = { position = [-32, 0], mass = 0 }
    emitter.particle = [{ velocity = [256, 0], label = "A" }])");
  const std::vector<Color> in_units = picture_of(R"(
    canvas = { size = [200, 100], center = [0.25, 0], markers = true, scale = 64 }
    bounds.edge = "bounce"
    collider = { position = [0, 0.5], shape.size = [1, 0], color = "red" }
    field = { position = [-0.5, 0], mass = 0 }
    emitter.particle = [{ velocity = [4, 0], label = "A" }])");
  EXPECT_GT(std::count_if(in_pixels.begin(), in_pixels.end(), [](Color c) { return c.g > 99; }),
            50);
  for (std::size_t i = 0; i < in_pixels.size(); ++i) {
    ASSERT_NEAR(in_units[i].r, in_pixels[i].r, 1) << i;
    ASSERT_NEAR(in_units[i].g, in_pixels[i].g, 1) << i;
  }
}

/// The tip of the only arrow, whose head is the only ribbon.
Vec2 tip_of(const World& world) {
  const Quad tip = figures_of(world, Figure::ribbon_end, Figure::ribbon_end).at(0);
  return {tip.x, tip.y};
}

TEST(Arrows, ShowTheVelocityAndTheAccelerationOfAnOrbit) {
  Played velocity(effect_of(std::string(kEarth) + "arrows = 'velocity'\narrow_time = 0.1"));
  EXPECT_AT(tip_of(velocity.step(300).world), -0.2 * std::numbers::pi, 1, 1e-3);
  Played acceleration(effect_of(std::string(kEarth) + "arrows = 'acceleration'\narrow_time = 0.1"));
  EXPECT_AT(tip_of(acceleration.step(300).world), 0, 1 - 0.39478, 1e-3);
}

TEST(Arrows, ShowTheNetAccelerationOfAnyParticle) {
  Played played(
      effect_of(R"(collider = { position = [0, 200], shape.size = [900, 0], restitution = 0 }
    emitter = { burst = 1, gravity = [0, 900], arrows = "acceleration", arrow_time = 0.5 })"));
  for (const int steps : {0, 10}) {
    played.step(steps);
    EXPECT_AT(tip_of(played.world), 0, played.first().position.y + 225, 0.01);
  }
  EXPECT_TRUE(figures_of(played.step(90).world, Figure::ribbon, Figure::ribbon_end).empty());
}

TEST(EndlessTrail, TracesEveryTurnOfAnOrbitSmoothlyAndSurvivesASnapshot) {
  Played played(effect_of(std::string(kEarth) + "trail = { length = inf, width = 0.25 }"));
  played.world.advance_to(20.3004);
  const std::vector<Quad> sections = figures_of(played.world, Figure::ribbon, Figure::ribbon_end);
  double length = 0;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Quad& a = sections[i];
    ASSERT_NEAR(a.width, 0.01, 1e-6);
    if (a.figure == Figure::ribbon_end) continue;
    const Quad& b = sections[i + 1];
    length += distance({a.x, a.y}, {b.x, b.y});
    ASSERT_NEAR(std::hypot(a.x + b.x, a.y + b.y) / 2, 1, 0.5 / 150);  // half a pixel
  }
  EXPECT_NEAR(length / (2 * std::numbers::pi), 20.3, 0.02);

  World restored({.step_rate = 1200, .max_particles = played.effect.capacity()});
  ASSERT_EQ(restored.restore(save(played.world), {&played.effect, 1}), Restored::ok);
  EXPECT_EQ(figures_of(restored, Figure::ribbon, Figure::ribbon_end).size(), sections.size());
}

TEST(EndlessTrail, OutlivesItsParticleAndDropsItsOldestPartAtTheLimit) {
  const auto span_after = [](const char* keys, int steps) {
    Played played(std::string("burst = 1\nspeed = 60\ntrail.length = inf\n") + keys);
    Vec2 span{1e9, 0};
    for (const Quad& q : figures_of(played.step(steps).world, Figure::ribbon, Figure::ribbon_end)) {
      span = {std::min(span.x, q.x), std::max(span.y, q.x)};
    }
    return span;
  };
  EXPECT_AT(span_after("lifetime = 2.5", 40'000), 0, 150, 0.01);
  // A piece is 46 steps long here, and a particle has 1,024 of them.
  EXPECT_AT(span_after("", 46 * 1100), 46 * 76, 46 * 1100, 0.01);
}

TEST(LiquidBatches, AreCirclesOfTheirOwnAndSurviveCulling) {
  Played played(effect_of(R"(emitter = [{ burst = 1 },
    { draw = "liquid", size = 20, particle = [{ position = [-75, 0] }, { position = [-99, 0] }] },
    { draw = "liquid", size = 20, burst = 1 }, { burst = 1, position = [900, 0] }])"));
  DrawList list;
  list.collect(played.world);
  using enum Material;
  EXPECT_EQ(std::vector(list.materials().begin(), list.materials().end()),
            (std::vector{plain, liquid, plain}));
  EXPECT_EQ(list.batches()[1].count, 3U);
  EXPECT_EQ(list.quads()[1].figure, Figure::circle);

  // The first drop lies outside, but reaches into the view.
  list.collect(played.world, {.view = Rect{-50, -50, 50, 50}});
  EXPECT_EQ(std::vector(list.materials().begin(), list.materials().end()),
            (std::vector{plain, liquid}));
  EXPECT_EQ(list.batches()[1].count, 2U);

  list.collect(Played("burst = 1").world);
  EXPECT_TRUE(list.materials().empty());
}

}  // namespace
}  // namespace mote::test
