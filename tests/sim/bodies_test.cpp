// Mutual gravity and links, against celestial mechanics and the laws of conservation.

#include <algorithm>
#include <numbers>

#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr const char* kSunAndEarth = R"([gravitation]
[[emitter]]
particle = [{ position = [0, 0], mass = 10000 }, { position = [300, 0], velocity = [0, 348] }])";

Vec2 from_first(const Played& played, std::size_t other) {
  const std::vector<Particle> all = played.particles();
  return {all.at(other).position.x - all[0].position.x, all[other].position.y - all[0].position.y};
}

TEST(Bodies, TheEarthKeepsItsYearItsDistanceAndItsEnergy) {
  Played played(effect_of(kSunAndEarth));
  const double energy = 348. * 348 / 2 - 3600. * 10000 / 300;
  EXPECT_NEAR(played.energy(), energy, 1e-6);
  std::vector<double> years;
  for (Vec2 before = from_first(played, 1); played.world.steps() < 36'000;) {
    const Vec2 now = from_first(played.step(), 1);
    ASSERT_GT(std::hypot(now.x, now.y), 299.95);
    ASSERT_LT(std::hypot(now.x, now.y), 305.565 + 0.05);  // a plain leapfrog in doubles has 305.565
    ASSERT_NEAR(played.energy() / energy, 1, 1e-4);
    if (before.y < 0 && now.y >= 0) {
      years.push_back((static_cast<double>(played.world.steps()) - now.y / (now.y - before.y)) /
                      60);
    }
    before = now;
  }
  EXPECT_NEAR(years.at(0), 5.516, 0.001);
  EXPECT_NEAR(years.back() / static_cast<double>(years.size()), 5.516, 0.001);
}

TEST(Bodies, TheEscapeSpeedPartsTheBoundFromTheFree) {
  const auto energy_at = [](const std::string& speed) {
    return Played(effect_of(kSunAndEarth, {"emitter.particle.1.velocity=[0," + speed + "]"}))
        .energy();
  };
  EXPECT_LT(energy_at("489.8"), 0);
  EXPECT_GT(energy_at("490"), 0);
}

TEST(Bodies, TheFigureEightComesBackAfterItsPeriod) {
  for (const char* method : {"direct", "tree"}) {
    Played played(built_in("figure-eight", {std::string("gravitation.method=") + method}));
    const std::vector<Particle> start = played.particles();
    EXPECT_GT(std::abs(played.step(1800).first().position.x - start[0].position.x), 100);
    const std::vector<Particle> end = played.step(3796 - 1800).particles();
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_AT(end.at(i).position, start[i].position.x, start[i].position.y, 0.2);
    }
  }
}

TEST(Bodies, FollowAPlainLeapfrogWithFieldsGravityAndDrag) {
  Played played(effect_of(R"([gravitation]
    softening = 20
    [[field]]
    position = [50, -30]
    softening = 40
    [[emitter]]
    shape = { type = "circle", radius = 150 }
    burst = 12
    speed = [0, 50]
    spread = 180
    mass = [1, 30]
    gravity = [5, 10]
    drag = 0.995)"));
  struct Body {
    double x, y, vx, vy, mass;
  };
  std::vector<Body> bodies;
  for (const Particle& p : played.particles()) {
    bodies.push_back({p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.mass});
  }
  const auto half_kick = [&] {
    for (Body& body : bodies) {
      const auto toward = [&](double x, double y, double mass, double softening) {
        const double cube = std::pow(std::hypot(x - body.x, y - body.y, softening), 3);
        body.vx += 3600 * mass * (x - body.x) / cube / 120;
        body.vy += 3600 * mass * (y - body.y) / cube / 120;
      };
      for (const Body& other : bodies) toward(other.x, other.y, other.mass, 20);
      toward(50, -30, 100, 40);
      body.vx += 5. / 120;
      body.vy += 10. / 120;
    }
  };
  for (int step = 0; step < 120; ++step) {
    half_kick();
    for (Body& b : bodies) b = {b.x + b.vx / 60, b.y + b.vy / 60, b.vx, b.vy, b.mass};
    half_kick();
    for (Body& b : bodies) b = {b.x, b.y, b.vx * 0.995, b.vy * 0.995, b.mass};
  }
  const std::vector<Particle> actual = played.step(120).particles();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    EXPECT_AT(actual.at(i).position, bodies[i].x, bodies[i].y, 0.01);
    EXPECT_AT(actual[i].velocity, bodies[i].vx, bodies[i].vy, 0.02);
  }
}

TEST(Bodies, MomentumIsKeptToRounding) {
  for (const char* table : {"[gravitation]\nmethod = 'direct'\nsoftening = 3", "[collisions]",
                            "[collisions]\nrestitution = 0.3", "[collisions]\nresponse = 'merge'",
                            "[links]\nspring = 5\ndistance = 30"}) {
    Played played(effect_of(std::string(table) + R"(
      [[emitter]]
      shape = { type = "circle", radius = 200 }
      burst = 700
      speed = [0, 60]
      spread = 120
      size = [2, 12]
      mass = [0.1, 9])"));
    const Mechanics before = played.mechanics();
    const Mechanics after = played.step(300).mechanics();
    double motion = 0;
    for (const Particle& p : played.particles()) {
      motion += p.mass * std::hypot(p.velocity.x, p.velocity.y);
    }
    EXPECT_NEAR(after.momentum_x, before.momentum_x, 1e-6 * motion) << table;
    EXPECT_NEAR(after.momentum_y, before.momentum_y, 1e-6 * motion) << table;
    EXPECT_NE(after.kinetic_energy, before.kinetic_energy) << table;
  }
}

TEST(Bodies, OrbitGivesTheCircularSpeedAboutABodyOrAField) {
  const std::string ring =
      "[[emitter]]\nshape = { type = 'ring', radius = 300 }\nmass = 0\n"
      "position = [40, 7]\nburst = 20\nrate = 13\norbit = 1\n";
  for (const char* centre :
       {"[gravitation]\n[[emitter]]\nposition = [40, 7]\nburst = 1\nmass = 1e4",
        "[[field]]\nposition = [40, 7]\nmass = 1e4"}) {
    Played played(effect_of("step_rate = 600\n" + ring + centre));
    for (const Particle& p : played.step(3000).particles(0)) {
      const Vec2 arm{p.position.x - 40, p.position.y - 7};
      ASSERT_NEAR(std::hypot(arm.x, arm.y), 300, 1);
      ASSERT_NEAR((arm.x * p.velocity.y - arm.y * p.velocity.x) / 300, 346.4, 0.2);  // clockwise
    }
  }
}

TEST(Bodies, TheDeadStopPullingAndTheNewbornBegin) {
  Played played(effect_of(R"([gravitation]
    [[emitter]]
    burst = 1
    mass = 0
    [[emitter]]
    position = [10000, 0]
    burst = 1
    mass = 1e5
    delay = 1
    lifetime = 0.5)"));
  EXPECT_EQ(played.step(59).first().velocity.x, 0);
  const float speed = played.step(40).first().velocity.x;
  EXPECT_NEAR(speed, 3.6 * 0.5, 3.6 / 60);
  EXPECT_EQ(played.step(60).first().velocity.x, speed);
}

TEST(Bodies, EachTurnOfAnOrbitHasOneApex) {
  Played played(effect_of(R"([gravitation]
    [[field]]
    mass = 10000
    [[emitter]]
    particle = [{ position = [300, 0], velocity = [0, 348] }]
    spawn = [{ on = "apex", emitter = "marks" }]
    [[emitter]]
    name = "marks"
    mass = 0)"));
  // They come at 0.75 years of 5.516 s, and each year after.
  EXPECT_EQ(played.step(60 * 56).counts(1).emitted, 10U);
}

TEST(Bodies, OnlyTheNamedEmittersTakePart) {
  Played played(effect_of(R"([gravitation]
    emitters = "heavy"
    [[emitter]]
    position = [0, 50]
    burst = 1
    mass = 1e6
    [[emitter]]
    name = "heavy"
    particle = [{ position = [-100, 0] }, { position = [100, 0] }])"));
  played.step(60);
  EXPECT_AT(played.first().position, 0, 50, 0);
  EXPECT_AT(played.particles(1)[0].velocity, 3600. / 200 / 200, 0, 1e-4);
}

TEST(Bodies, AnInstancePlaysTheSameAmongOthers) {
  const Effect effect = effect_of(R"([gravitation]
    softening = 4
    [collisions]
    [links]
    spring = 2
    [[collider]]
    position = [0, 60]
    [[emitter]]
    shape = "circle"
    burst = 40
    rate = 50
    lifetime = [0.2, 2]
    size = [2, 9])");
  Played alone(effect, {.position = {5, 5}, .seed = 9});
  World shared;
  shared.play(effect);
  shared.advance_to(0.5);
  const Instance own = shared.play(effect, {.position = {5, 5}, .seed = 9});
  for (int i = 0; i < 90; ++i) {
    if (i % 20 == 0) shared.play(effect);
    shared.step();
  }
  std::vector<Particle> among = particles_of(shared, effect);
  std::erase_if(among, [&](const Particle& p) { return p.instance != own; });
  const std::vector<Particle> expected = alone.step(90).particles();
  ASSERT_EQ(among.size(), expected.size());
  for (std::size_t i = 0; i < among.size(); ++i) {
    EXPECT_AT(among[i].position, expected[i].position.x, expected[i].position.y, 0);
  }
}

TEST(Bodies, PilesAndExtremesStayFinite) {
  for (const char* keys :
       {"burst = 10000", "burst = 300\nmass = 0", "burst = 50\nmass = [0, 1e-12]",
        "burst = 50\nmass = 1e9\nshape = { type = 'circle', radius = 1e-5 }",
        "burst = 2000\nshape = 'rect'\nparticle = [{ velocity = [1e9, 0] }]",
        "burst = 50\nsize = [0, 1e9]\nspeed = 1e9\nspread = 180"}) {
    for (const char* table : {"[gravitation]", "[collisions]", "[collisions]\nresponse = 'merge'",
                              "[links]\nspring = 1e9", "[gravitation]\n[collisions]\n[links]"}) {
      Played played(effect_of(std::string(table) + "\n[[emitter]]\n" + keys));
      for (const Particle& p : played.step(5).particles()) {
        ASSERT_TRUE(
            std::isfinite(p.position.x + p.position.y + p.velocity.x + p.velocity.y + p.size))
            << table << '\n'
            << keys;
      }
      EXPECT_TRUE(std::isfinite(played.energy())) << table << '\n' << keys;
    }
  }
}

TEST(Bodies, PilesAreCounted) {
  const auto crowded = [](const std::string& burst) {
    Played played(effect_of("[collisions]\n[[emitter]]\nburst = " + burst));
    return played.step().world.crowded(played.effect);
  };
  EXPECT_EQ(crowded("65"), 0U);
  EXPECT_EQ(crowded("100"), 35U);
}

TEST(Bodies, ASceneWithNoEmitterPlaysWhateverItsTables) {
  for (const char* table : {"[gravitation]", "[collisions]", "[links]\nspring = 1", "[bounds]",
                            "[labels]", "[[field]]", "[[collider]]"}) {
    Played played(effect_of(table), {.keep = true});
    EXPECT_TRUE(played.step(2).quads().empty()) << table;
    EXPECT_TRUE(played.world.playing(played.instance)) << table;
    EXPECT_FALSE(played.world.mechanics(played.effect)) << table;
  }
}

TEST(Links, ALinkedPairSwingsAtTheTextbookPeriod) {
  Played played(effect_of(R"(step_rate = 2000
    [links]
    spring = 12
    [[emitter]]
    particle = [{ position = [0, 0], mass = 1 }, { position = [60, 0], mass = 3 },
                { position = [0, 200] }])"));
  EXPECT_NEAR(played.energy(), 6 * (60 * 60 - 80 * 80), 1e-6);
  // The reduced mass is 3/4, so omega is 4 and half a period is pi / 4.
  const std::vector<Particle> all = played.step(1571).particles();
  EXPECT_AT(all[0].position, 90, 0, 0.01);
  EXPECT_AT(all[1].position, 30, 0, 0.01);
  EXPECT_AT(all[2].position, 0, 200, 0);
}

}  // namespace
}  // namespace mote::test
