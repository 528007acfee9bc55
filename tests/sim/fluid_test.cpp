// Liquids against experiment and hydrostatics, and with each kind of collider.

#include <algorithm>
#include <numbers>

#include "support/matter.hpp"

namespace mote::test {
namespace {

/// A block of liquid on a square lattice, with a spacing of 1 and its bottom left corner at (0, 0).
std::string block_of(int width, int height, double gravity) {
  std::string text = "[[emitter]]\ngravity = [0, " + std::to_string(gravity) + "]\nparticle = [";
  for (int i = 0; i < width * height; ++i) {
    text += "{ position = [" + std::to_string(i % width) + ".5, -" + std::to_string(i / width) +
            ".5] },";
  }
  return "fluid.spacing = 1\n" + text + "]\n";
}

/// Walls from (0, 0) to (width, 0), and up from there.
std::string tank_of(int width) {
  const std::string right = std::to_string(width);
  return "[[collider]]\nshape = { type = 'chain', points = [[0, -900], [0, 0], [" + right +
         ", 0], [" + right + ", -900]] }\n";
}

// Martin and Moyce, Phil. Trans. R. Soc. A 244, 1952: a column twice as high as its width a.
TEST(Fluid, TheFrontOfADamBreakFollowsMartinAndMoyce) {
  constexpr double kFront[][2] = {{0.41, 1.11}, {0.84, 1.22}, {1.19, 1.44}, {1.43, 1.67},
                                  {1.63, 1.89}, {1.83, 2.11}, {1.98, 2.33}, {2.20, 2.56},
                                  {2.32, 2.78}, {2.51, 3.00}, {2.65, 3.22}, {2.83, 3.44},
                                  {2.98, 3.67}, {3.11, 3.89}, {3.33, 4.11}};
  for (const auto& [a, gravity] : {std::pair(25, 60.), std::pair(50, 200.)}) {
    Played played(effect_of(block_of(a, 2 * a, gravity) + tank_of(6 * a)));
    double worst = 0;
    for (const auto& [time, front] : kFront) {
      played.world.advance_to(time / std::sqrt(2 * gravity / a));
      float farthest = 0;
      for (const Quad& quad : played.quads()) farthest = std::max(farthest, quad.x + 0.5F);
      worst = std::max(worst, std::abs(farthest / static_cast<double>(a) / front - 1));
    }
    EXPECT_LT(worst, 0.15);
    RecordProperty("error_" + std::to_string(a), std::to_string(worst));
  }
}

// LiquidFun, with four iterations, is compressed by 52% here and moves at 1.5 spacings/s.
TEST(Fluid, DeepWaterRestsAndIsCompressedLessWithMoreSubsteps) {
  for (const auto& [substeps, most] : {std::pair("4", 0.25), std::pair("10", 0.05)}) {
    Played played(effect_of(block_of(20, 100, 200) + tank_of(20),
                            {std::string("fluid.substeps=") + substeps}));
    const std::vector<Particle> all = played.step(600).particles();
    const double compression = 1 + centroid_of(all).y / 50;
    EXPECT_GT(compression, 0);
    EXPECT_LT(compression, most);
    EXPECT_LT(median_speed(all), 0.5);
    RecordProperty(std::string("compression_") + substeps, std::to_string(compression));
  }
}

constexpr const char* kPour = R"([fluid]
spacing = 4
[[emitter]]
position = [0, -60]
shape = { type = "line", size = [20, 0] }
rate = 200
duration = 2.5
velocity = [0, 160]
gravity = [0, 600]
)";

// Each is 100 px wide inside, from y = -100 to 100.
constexpr const char* kCups[] = {
    "shape = { type = 'chain', points = [[-50, -100], [-50, 100], [50, 100], [50, -100]] }",
    R"(shape = { type = 'polygon', points = [[-60, -100], [-50, -100], [-50, 100], [50, 100],
                                            [50, -100], [60, -100], [60, 110], [-60, 110]] })",
    R"(position = [0, 25]
       shape = { type = 'tiles', tile = 50, rows = ['#..#', '#..#', '#..#', '#..#', '####'] })",
    R"(position = [0, 100]
       shape.size = [100, 0]
       one_way = true
       [[collider]]
       position = [-50, 0]
       shape.size = [0, 220]
       [[collider]]
       position = [10050, 0]
       shape = { type = 'circle', radius = 10000 })"};

TEST(Fluid, FillsAnyCupToItsVolumeAndDoesNotLeakInAMinute) {
  for (const char* cup : kCups) {
    Played played(effect_of(kPour + std::string("[[collider]]\n") + cup));
    const std::vector<Particle> all = played.step(3600).particles();
    ASSERT_EQ(all.size(), 500U);
    const Rect box = extent_of(all);
    EXPECT_LT(std::max(-box.left, box.right), 49) << cup;
    EXPECT_LT(box.bottom, 98.01) << cup;
    EXPECT_NEAR(2 * (100 - centroid_of(all).y), 500 * 16 / 100., 5) << cup;
    EXPECT_LT(median_speed(all), 2) << cup;
  }
}

TEST(Fluid, FillsTheCupOfAScaledAndRotatedInstance) {
  const Effect effect = effect_of(kPour + std::string("[[collider]]\n") + kCups[0] +
                                  "\n[[collider]]\nposition = [0, -100]\nshape.size = [100, 0]");
  Played played(effect, {.position = {900, 0}, .rotation = 10, .scale = 3, .mirror = true});
  const Vec2 center = centroid_of(played.step(600).particles());
  EXPECT_NEAR(distance(center, {900, 0}) / 3, 100 - 80 / 2., 3);
}

TEST(Fluid, IsCarriedByACupOfTheLevelAndTiltsAsItAccelerates) {
  Played played(effect_of(kPour, {"fluid.viscosity=0.4"}));
  const Vec2 corners[] = {{-50, -200}, {-50, 100}, {50, 100}, {50, -200}};
  const ColliderId cup =
      played.world.add(WorldCollider{.shape = WorldCollider::Shape::chain, .points = corners});
  played.step(300);
  float x = 0;
  for (int i = 1; i <= 240; ++i) {
    x = 150 / 2.F * static_cast<float>(i * i) / 3600;
    played.world.move_collider(cup, {x, 0});
    played.step();
  }
  const std::vector<Particle> all = played.particles();
  EXPECT_LT(std::max(x - extent_of(all).left, extent_of(all).right - x), 50);
  // The surface has the slope a / g, which moves the centroid by slope * width² / (12 * depth).
  EXPECT_NEAR(x - centroid_of(all).x, 0.25 * 100 * 100 / (12 * 80), 0.6);
}

TEST(Fluid, ThickerLiquidsSpreadMoreSlowly) {
  double before = 1e9;
  for (const char* viscosity : {"0", "0.3", "0.6", "1"}) {
    Played played(effect_of(block_of(16, 16, 100) + tank_of(900),
                            {std::string("fluid.viscosity=") + viscosity}));
    const double spread = centroid_of(played.step(120).particles()).x;
    EXPECT_LT(spread, 0.85 * before) << viscosity;
    before = spread;
  }
}

TEST(Fluid, CohesionHoldsAnExpandingDropTogetherAndKeepsItsMomentum) {
  const auto radius_after = [](const char* cohesion) {
    Played played(effect_of(R"(fluid.spacing = 1
      [[emitter]]
      shape = { type = "circle", radius = 7, order = "even" }
      burst = 154
      speed = 8
      aim = "outward"
      velocity = [3, 0])",
                            {cohesion}));
    const Mechanics before = played.mechanics();
    EXPECT_NEAR(played.step(180).mechanics().momentum_x / 154, before.momentum_x / 154, 0.02);
    EXPECT_NEAR(played.mechanics().momentum_y / 154, before.momentum_y / 154, 0.02);
    const std::vector<Particle> all = played.particles();
    const Vec2 center = centroid_of(all);
    double squares = 0;
    for (const Particle& p : all) squares += std::pow(distance(p.position, center), 2);
    return std::sqrt(2 * squares / 154);  // of a disc with that moment of inertia
  };
  EXPECT_NEAR(radius_after("fluid.cohesion=1"), 7, 0.7);
  EXPECT_GT(radius_after("fluid.cohesion=0"), 7 + 8 * 3 / 2.);
}

TEST(Fluid, GathersRoundAField) {
  Played played(effect_of(R"(fluid = { spacing = 4, viscosity = 0.3 }
    field = { type = "target", position = [40, 0], strength = 300 }
    [[emitter]]
    shape = { type = "rect", size = [200, 200] }
    burst = 600
    drag = 0.98)"));
  const Rect box = extent_of(played.step(400).particles());
  const double radius = 4 * std::sqrt(600 / std::numbers::pi);
  for (const double side : {40. - box.left, box.right - 40., 0. - box.top, 0. + box.bottom}) {
    EXPECT_NEAR(side + 2, radius, 3);
  }
}

TEST(Fluid, SplashesWhereItLandsAndIsDrainedByAColliderThatKills) {
  const std::string scene = std::string(kPour) + R"(spawn = { on = "collision", emitter = "spray" }
    [[emitter]]
    name = "spray"
    [[collider]]
    position = [0, 100]
    shape.size = [9000, 0]
    )";
  for (const bool drains : {false, true}) {
    Played played(effect_of(scene + (drains ? "kill = true" : ""), {"fluid.emitters=emitter0"}));
    EXPECT_EQ(played.step(240).counts().alive, drains ? 0U : 500U);
    const std::vector<Particle> spray = played.particles(1);
    EXPECT_GT(spray.size(), drains ? 499U : 10U);
    for (const Particle& p : spray) ASSERT_NEAR(p.position.y, 98, 0.01);
  }
}

}  // namespace
}  // namespace mote::test
