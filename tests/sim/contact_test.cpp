// Discs against each other and against colliders.

#include <algorithm>
#include <random>

#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr const char* kHeadOn = R"([collisions]
[[emitter]]
size = 20
particle = [{ position = [-50, 0], velocity = [90, 0], mass = 1 },
            { position = [50, 0], velocity = [-30, 0], mass = 3 }]
)";

TEST(Collisions, AHeadOnPairLeavesAtTheTextbookVelocities) {
  for (const double e : {1.0, 0.5, 0.0}) {
    Played played(effect_of(kHeadOn, {"collisions.restitution=" + std::to_string(e)}));
    const std::vector<Particle> all = played.step(120).particles();
    // The centre of mass is at rest, so each keeps -e of its velocity.
    EXPECT_AT(all[0].velocity, -90 * e, 0, 1e-4);
    EXPECT_AT(all[1].velocity, 30 * e, 0, 1e-4);
    EXPECT_GE(all[1].position.x - all[0].position.x, 20 - 1e-4);
  }
}

TEST(Collisions, EqualDiscsPartAtRightAnglesAfterAGlancingBlow) {
  Played played(
      effect_of(kHeadOn, {"step_rate=6000", "emitter.particle.1.position=[0,10]",
                          "emitter.particle.1.velocity=[0,0]", "emitter.particle.1.mass=1"}));
  const std::vector<Particle> all = played.step(6000).particles();
  // The line of centres lies at 30 degrees.
  EXPECT_AT(all[1].velocity, 90 * 0.75, 90 * std::sqrt(3) / 4, 0.1);
  EXPECT_AT(all[0].velocity, 90 * 0.25, -90 * std::sqrt(3) / 4, 0.1);
}

TEST(Collisions, AMasslessDiscBouncesOffAnother) {
  const std::vector<Particle> all =
      Played(effect_of(kHeadOn, {"emitter.particle.0.mass=0"})).step(120).particles();
  EXPECT_AT(all[0].velocity, -150, 0, 1e-4);
  EXPECT_AT(all[1].velocity, -30, 0, 0);
}

TEST(Collisions, DiscsOnOnePointPartWithoutGainingSpeed) {
  const std::vector<Particle> all =
      Played(effect_of("[collisions]\n[[emitter]]\nburst = 30\nsize = 10")).step(200).particles();
  for (const Particle& a : all) {
    EXPECT_AT(a.velocity, 0, 0, 0);
    for (const Particle& b : all) {
      if (a.id == b.id) continue;
      ASSERT_GT(std::hypot(a.position.x - b.position.x, a.position.y - b.position.y), 9.99);
    }
  }
}

TEST(Collisions, AMergeKeepsMassMomentumAndArea) {
  Played played(
      effect_of(kHeadOn, {"collisions.response=merge", "emitter.particle.0.velocity=[130,0]"}));
  const std::vector<Particle> all = played.step(120).particles();
  ASSERT_EQ(all.size(), 1U);
  EXPECT_EQ(all[0].id, 1U);
  EXPECT_EQ(all[0].mass, 4);
  EXPECT_NEAR(all[0].size, 20 * std::sqrt(2), 1e-4);
  EXPECT_AT(all[0].velocity, 10, 0, 1e-5);
  EXPECT_AT(all[0].position, 25 + 10 * 2, 0, 1e-3);  // the centre of mass
  EXPECT_EQ(played.counts().alive, 1U);
}

TEST(Collisions, ACloudThatMergesKeepsItsMassAndReportsEachDeath) {
  Played played(effect_of(R"([gravitation]
    emitters = "rocks"
    [collisions]
    emitters = "rocks"
    response = "merge"
    [[emitter]]
    name = "rocks"
    shape = { type = "circle", radius = 200 }
    burst = 3000
    size = [0.5, 4]
    mass = 2
    spawn = [{ on = "death", emitter = "dust" }]
    [[emitter]]
    name = "dust")"));
  double mass = 0;
  for (const Particle& p : played.step(120).particles(0)) mass += p.mass;
  EXPECT_EQ(mass, 6000);
  EXPECT_LT(played.counts().alive, 1000U);
  EXPECT_EQ(played.counts().alive + played.counts(1).emitted, 3000U);
}

TEST(Collisions, AClosedGasKeepsItsEnergyAndSharesItOut) {
  Played played(effect_of(R"([collisions]
    [bounds]
    size = [300, 300]
    edge = "bounce"
    [[emitter]]
    shape = { type = "rect", size = [290, 290] }
    burst = 800
    speed = 100
    spread = 180
    size = [3, 8]
    mass = [1, 5])"));
  const double energy = played.energy();
  EXPECT_NEAR(played.step(3600).energy() / energy, 1, 1e-3);
  // In two dimensions the energies are spread exponentially: 1/e of them lie above the mean.
  double above = 0;
  for (const Particle& p : played.particles()) {
    ASSERT_LE(std::max(std::abs(p.position.x), std::abs(p.position.y)) + p.size / 2, 150.001);
    const double speed = std::hypot(p.velocity.x, p.velocity.y);
    above += p.mass * speed * speed / 2 > energy / 800 ? 1 : 0;
  }
  EXPECT_NEAR(above / 800, std::exp(-1), 0.06);
}

TEST(Collisions, APairThatFallsTogetherBouncesBackToWhereItBegan) {
  Played played(effect_of(R"([gravitation]
    [collisions]
    [[emitter]]
    size = 40
    mass = 20
    particle = [{ position = [-50, 0] }, { position = [50, 0] }])"));
  const double energy = played.energy();
  float farthest = 0;
  for (played.step(3000); played.world.steps() < 3600;) {
    farthest = std::max(farthest, -played.step().first().position.x);
    ASSERT_NEAR(played.energy() / energy, 1, 0.01);
  }
  EXPECT_NEAR(farthest, 50, 0.5);
}

TEST(Collisions, BothDiscsReportAHitAlongTheirOwnNormals) {
  Played played(effect_of(std::string(kHeadOn) + R"(
    spawn = [{ on = "collision", emitter = "sparks", orient = "normal" }]
    [[emitter]]
    name = "sparks"
    speed = 10)",
                          {"collisions.emitters=emitter0"}));
  const std::vector<Particle> sparks = played.step(120).particles(1);
  ASSERT_EQ(sparks.size(), 2U);
  EXPECT_AT(sparks[0].velocity, -10, 0, 1e-5);
  EXPECT_AT(sparks[1].velocity, 10, 0, 1e-5);
}

Played against(const std::string& collider, const std::string& emitter) {
  return Played(effect_of("[[collider]]\n" + collider + "\n[[emitter]]\n" + emitter));
}

TEST(Colliders, AHitIsResolvedInsideTheStep) {
  for (const char* wall : {"position = [7, 0]\nshape = { type = 'line', size = [0, 50] }",
                           "position = [17, 0]\nshape = { type = 'rect', size = [20, 50] }",
                           "position = [17, 0]\nshape = { type = 'circle', radius = 10 }"}) {
    const Particle p =
        against(std::string(wall) + "\nrestitution = 0.5", "burst = 1\nspeed = 600").step().first();
    EXPECT_AT(p.position, 2.5, 0, 1e-4);
    EXPECT_AT(p.velocity, -300, 0, 1e-3);
  }
}

TEST(Colliders, SlopesRoundSidesAndCornersReflectLikeMirrors) {
  const std::string shot = "burst = 1\nspeed = 100\nsize = 10";
  EXPECT_AT(against("position = [50, 0]", shot).step(60).first().velocity, 0, 100, 1e-3);
  // Each of these is met where the normal lies at 30 degrees, and so turns the disc by 120.
  for (const char* solid : {"position = [50, 10]\nshape = { type = 'circle', radius = 15 }",
                            "position = [60, 12.5]\nshape = { type = 'rect', size = [20, 20] }",
                            "position = [60, 12.5]\nshape = { type = 'line', size = [0, 20] }"}) {
    EXPECT_AT(against(solid, shot).step(60).first().velocity, -50, -50 * std::sqrt(3), 1e-2)
        << solid;
  }
  EXPECT_AT(against("position = [60, 15.1]\nshape = { type = 'rect', size = [20, 20] }", shot)
                .step(60)
                .first()
                .position,
            100, 0, 1e-3);
}

// A triangle of lines, which is as thin as a wall can be and has sharp corners.
TEST(Colliders, NothingGetsOutOfAClosedFigureAtAnySpeed) {
  const std::string walls = R"(
    [[collider]]
    position = [0, 50]
    shape = { type = "line", size = [200, 0] }
    [[collider]]
    position = [50, -25]
    shape = { type = "line", size = [100, 150] }
    restitution = 0
    [[collider]]
    position = [-50, -25]
    shape = { type = "line", size = [100, -150] }
    friction = 0.3
    [[emitter]]
    shape = { type = "circle", radius = 20 }
    burst = 300
    spread = 180
  )";
  for (const char* keys : {"speed = [0, 3000]\nsize = 0", "speed = [1e4, 1e9]\nsize = [0, 3]",
                           "gravity = [900, 4000]\nsize = 0", "gravity = [0, -1e7]\nsize = [0, 9]",
                           "gravity = [900, 4000]\nsize = [0, 9]\n[collisions]",
                           "speed = 500\nmass = 300\nsize = [0, 2]\n[gravitation]"}) {
    for (const float origin : {0.F, 30'000.F}) {
      Played played(effect_of(walls + keys), {.position = {origin, 0}, .seed = 1});
      for (const Particle& p : played.step(300).particles()) {
        ASSERT_LT(p.position.y, 50) << keys;
        ASSERT_LT(std::abs(p.position.x - origin) * 1.5, p.position.y + 100) << keys;
      }
    }
  }
}

TEST(Colliders, FrictionStopsASlideWhereCoulombSays) {
  Played played = against(
      "position = [0, 2]\nshape = { type = 'line', size = [900, 0] }\n"
      "friction = 0.5",
      "burst = 1\nspeed = 200\ngravity = [0, 400]");
  // It slows by mu g = 200 px/s^2, and the steps fall short of v^2 / 2a by half of the first.
  EXPECT_AT(played.step(120).first().position, 100 - 200. / 120, 0, 0.01);
  EXPECT_AT(played.first().velocity, 0, 0, 0);
}

TEST(Colliders, ABallComesToRestAndThenReportsNoMoreHits) {
  for (const char* table : {"", "[gravitation]\nemitters = 'emitter0'"}) {
    Played played = against("position = [0, 100]\nshape.size = [900, 0]\nrestitution = 0.5",
                            std::string(R"(burst = 1
      gravity = [0, 500]
      spawn = [{ on = "collision", emitter = "thuds" }]
      [[emitter]]
      name = "thuds"
      )") + table);
    const std::uint64_t thuds = played.step(200).counts(1).emitted;
    EXPECT_GE(thuds, 3U);
    EXPECT_EQ(played.step(200).counts(1).emitted, thuds);
    EXPECT_AT(played.first().position, 0, 98, 1e-3);
  }
}

TEST(Colliders, ASplashStartsAtThePlaceAndTimeOfTheHit) {
  const std::string rain = R"(
    [[emitter]]
    burst = 1
    velocity = [60, 600]
    spawn = [{ on = "collision", emitter = "drops", orient = "normal", kill = true }]
    [[emitter]]
    name = "drops"
    speed = 120
    size = 1)";
  const std::string floor = "[[collider]]\nposition = [0, 17]\nshape.size = [900, 0]\n";
  for (const std::string& solid :
       {floor, floor + "kill = true", std::string("[bounds]\nsize = [900, 34]\nedge = 'bounce'")}) {
    Played played(effect_of(solid + rain));
    const std::vector<Particle> all = played.step(2).particles();
    ASSERT_EQ(all.size(), 1U) << solid;
    EXPECT_NEAR(all[0].age, 0.5 / 60, 1e-6);
    EXPECT_AT(all[0].position, 1.5, 14, 1e-3);
    EXPECT_AT(all[0].velocity, 0, -120, 1e-3);
  }
}

TEST(Colliders, ThoseBornInsideArePutOutOrKilled) {
  const std::string box = "shape = { type = 'rect', size = [100, 40] }\n";
  EXPECT_AT(against(box, "position = [10, 5]\nburst = 1").first().position, 10, 22, 1e-4);
  EXPECT_EQ(against(box + "kill = true", "position = [10, 5]\nburst = 1").counts().alive, 0U);
}

TEST(Colliders, BetweenStepsNothingIsDrawnBeyondTheSurface) {
  Played played =
      against("position = [0, 50]\nshape.size = [9000, 0]",
              "rate = 500\nangle = 90\nspread = 40\nspeed = [300, 2000]\nlifetime = 0.3");
  float lowest = 0;
  for (int frame = 0; frame < 144; ++frame) {
    played.world.update(1. / 144);
    for (const Quad& quad : played.quads()) lowest = std::max(lowest, quad.width > 0 ? quad.y : 0);
  }
  EXPECT_NEAR(lowest, 47.5, 0.501);
}

}  // namespace
}  // namespace mote::test
