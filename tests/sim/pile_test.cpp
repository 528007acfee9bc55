// Discs in piles and gases, at high speed, and across wrapping edges.

#include <algorithm>
#include <numbers>

#include "support/matter.hpp"

namespace mote::test {
namespace {

// The floor is at y = 600.
constexpr const char* kPile = R"(collisions.restitution = 0.2
bounds = { size = [400, 1200], edge = "bounce", restitution = 0.2 }
[[emitter]]
position = [0, 300]
shape = { type = "rect", size = [390, 590] }
burst = 2000
size = 10
gravity = [0, 500])";

double worst_overlap(const std::vector<Particle>& all) {
  double worst = 0;
  for (std::size_t a = 0; a < all.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double reach = (all[a].size + all[b].size) / 2;
      if (std::abs(all[a].position.y - all[b].position.y) > reach) continue;
      worst = std::max(worst, reach - distance(all[a].position, all[b].position));
    }
  }
  return worst;
}

// Box2D 3.1 stands 420 px high here, with a median speed of 0.06 px/s and overlaps up to 2.4 px.
TEST(Pile, OfTwoThousandStandsAndComesToRest) {
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    const std::vector<Particle> all =
        Played(effect_of(kPile), {.seed = seed}).step(600).particles();
    EXPECT_NEAR(600 - extent_of(all).top + 5, 420, 21);
    EXPECT_LT(median_speed(all), 1);
    EXPECT_LT(worst_overlap(all), 2.5);
  }
}

TEST(Pile, StandsOnTilesOfTheLevelWithDiscsOfAnySize) {
  Played played(effect_of(R"(collisions = { restitution = 0, friction = 0.2 }
    [[emitter]]
    shape = { type = "rect", size = [150, 300] }
    burst = 400
    size = [3, 12]
    mass = [1, 4]
    gravity = [0, 500]
    particle = [{ position = [0, -220], size = 70, mass = 60 }])"));
  std::vector<std::uint8_t> tiles(std::size_t{12} * 30);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    tiles[i] = i % 12 == 0 || i % 12 == 11 || i / 12 == 29 ? 1 : 0;
  }
  played.world.add(WorldCollider{.shape = WorldCollider::Shape::tiles,
                                 .size = {20, 20},
                                 .restitution = 0,
                                 .tiles = tiles,
                                 .columns = 12});
  const std::vector<Particle> all = played.step(420).particles();
  EXPECT_LT(extent_of(all).bottom, 280);
  EXPECT_LT(median_speed(all), 1);
  double area = 0;
  double moment = 0;
  for (const Particle& p : all) {
    const double own = p.size * p.size * std::numbers::pi / 4;
    area += own;
    moment += own * (280 - p.position.y);
  }
  // Discs of mixed sizes fill 80 to 85% of the plane, and a little more when they are squeezed.
  EXPECT_NEAR(area / (200 * 2 * moment / area), 0.85, 0.07);
}

TEST(Pile, FrictionHoldsAHeapThatWouldOtherwiseRunFlat) {
  const auto height_with = [](const char* friction) {
    const Effect effect = effect_of(R"(collisions.restitution = 0
      collider = { shape.size = [9000, 0], restitution = 0, friction = 1 }
      [[emitter]]
      position = [0, -110]
      shape = { type = "line", size = [14, 0] }
      rate = 100
      duration = 6
      velocity = [0, 90]
      size = [4, 6]
      gravity = [0, 400])",
                                    {friction});
    Played played(effect);
    const float settled = extent_of(played.step(600).particles()).top;
    return std::pair(-settled, -extent_of(played.step(600).particles()).top);
  };
  const auto [rough, rough_later] = height_with("collisions.friction=0.6");
  // 600 discs cover 14,500 px² of a triangle, whose slope is then its height squared over that.
  EXPECT_GT(rough * rough / 14'500, std::tan(20 * std::numbers::pi / 180));
  EXPECT_NEAR(rough_later, rough, 1);
  EXPECT_LT(height_with("collisions.friction=0").second, 0.75 * rough);
}

TEST(Pile, RidesOnARisingFloor) {
  Played played(effect_of(kPile, {"emitter.burst=400"}));
  const ColliderId floor = played.world.add(WorldCollider{.shape = WorldCollider::Shape::rect,
                                                          .position = {0, 620},
                                                          .size = {600, 40},
                                                          .restitution = 0});
  const float depth = 600 - extent_of(played.step(300).particles()).top;
  for (int i = 1; i <= 180; ++i) {
    played.world.move_collider(floor, {0, 620.F - static_cast<float>(i)});
    played.step();
  }
  const std::vector<Particle> all = played.particles();
  EXPECT_NEAR(extent_of(all).bottom, 415, 0.1);
  EXPECT_NEAR(420 - extent_of(all).top, depth, 6);
  EXPECT_NEAR(played.mechanics().momentum_y / 400, -60, 1);
}

constexpr const char* kPair = R"([collisions]
[[emitter]]
size = 10
particle = [{ position = [-50, 0], velocity = [90, 0] }, { position = [50, 0] }])";

TEST(Collisions, FastDiscsMeetAtTheirTimeOfImpact) {
  for (const double speed : {1000., 54'321., 1e7}) {
    Played played(
        effect_of(kPair, {"emitter.particle.0.velocity=[" + std::to_string(speed) + ",0]"}));
    const std::vector<Particle> all = played.step(12).particles();
    EXPECT_AT(all[0].position, 40, 0, 1e-3 + speed * 1e-8);
    EXPECT_AT(all[0].velocity, 0, 0, speed * 1e-6);
    EXPECT_AT(all[1].position, 50 + speed / 5 - 90, 0, speed * 1e-6);
  }
}

TEST(Collisions, FastDiscsThatMissAreNotDeflectedAndThoseThatHitMerge) {
  const char* const fast = "emitter.particle.0.velocity=[9000,0]";
  for (const char* restitution : {"collisions.restitution=1", "collisions.restitution=0"}) {
    Played played(effect_of(kPair, {fast, restitution, "emitter.particle.1.position=[50,10.1]"}));
    EXPECT_AT(played.step(3).first().velocity, 9000, 0, 0);
  }
  EXPECT_AT(Played(effect_of(kPair, {fast, "collisions.response=merge"})).step(3).first().velocity,
            4500, 0, 0);
}

TEST(Collisions, FrictionTakesItsShareOfAGlancingBlow) {
  Played played(effect_of(kPair, {"collisions.friction=0.1", "emitter.particle.0.velocity=[300,0]",
                                  "emitter.particle.1.position=[50,5]"}));
  // The normal lies at 30 degrees. The second disc gets the whole approach, and a tenth as much
  // along the tangent.
  const double push = 300 * std::sqrt(3) / 2;
  EXPECT_AT(played.step(90).particles()[1].velocity, push * (std::sqrt(3) / 2 + 0.05),
            push * (0.5 - 0.1 * std::sqrt(3) / 2), 0.01);
}

TEST(Collisions, AnElasticGasKeepsItsEnergyUnderGravity) {
  for (const char* discs : {"emitter.burst=600", "emitter.burst=20"}) {
    Played played(effect_of(R"([collisions]
      [bounds]
      size = [400, 400]
      edge = "bounce"
      [[emitter]]
      shape = { type = "rect", size = [390, 390] }
      speed = 200
      spread = 180
      gravity = [0, 300]
      size = 6)",
                            {discs}));
    const auto count = static_cast<double>(played.counts().alive);
    const auto energy = [&] { return played.energy() / count + 300 * 200; };  // above the floor
    const double start = energy();
    for (int second = 0; second < 120; ++second) {
      played.step(60);
      ASSERT_NEAR(energy() / start, 1, 0.01) << discs << ", " << second;
    }
    if (count < 100) continue;
    // By equipartition a thin gas in a tall box has kT of each kind; this lid takes a little.
    EXPECT_NEAR(played.mechanics().kinetic_energy / count / start, 0.55, 0.08);
  }
}

TEST(Wrapping, DiscsCollideAcrossEdgesAndCornersOfARotatedInstance) {
  const std::string scene = std::string("bounds = { size = [200, 100], edge = 'wrap' }\n") + kPair;
  Played played(effect_of(scene, {"emitter.particle.0.position=[80,40]",
                                  "emitter.particle.0.velocity=[20,10]",
                                  "emitter.particle.1.position=[-98,-49]"}),
                {.rotation = 90, .scale = 2});
  const std::vector<Particle> all = played.step(45).particles();
  EXPECT_AT(all[0].velocity, 0, 0, 0.01);
  EXPECT_AT(all[1].velocity, -20, 40, 0.01);
}

TEST(Wrapping, LinksPullAndAreDrawnAcrossAnEdge) {
  Played played(effect_of(R"(bounds = { size = [200, 100], edge = "wrap" }
    links = { distance = 50, spring = 2 }
    [[emitter]]
    size = 0
    particle = [{ position = [90, 0] }, { position = [-90, 0] }])"));
  EXPECT_NEAR(played.mechanics().potential_energy, 2 * (20 * 20 - 50 * 50) / 2., 1e-3);
  std::vector<Quad> lines = played.quads();
  std::erase_if(lines, [](const Quad& quad) { return quad.width == 0; });
  ASSERT_EQ(lines.size(), 2U);
  for (const Quad& line : lines) EXPECT_AT((Vec2{std::abs(line.x), line.width}), 100, 20, 1e-3);
  EXPECT_EQ(lines[0].x, -lines[1].x);
  EXPECT_AT(played.step().first().velocity, 2 * 20 / 60., 0, 1e-4);
}

}  // namespace
}  // namespace mote::test
