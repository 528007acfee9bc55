// Motion against reference numbers, worked out in double precision by an independent program, and
// against physics.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/played.hpp"

namespace mote::test {
namespace {

struct Waypoint {
  double time, x, y;
};

void expect_path(Played& played, const std::vector<Waypoint>& path) {
  for (const Waypoint& point : path) {
    played.world.advance_to(point.time);
    EXPECT_AT(played.first().position, point.x, point.y, 0.05);
  }
}

void expect_stream(const char* scene, const std::string& angle, const std::vector<Waypoint>& path) {
  Played played(built_in(scene, {"emitter.stream.rate=0", "emitter.stream.burst=1",
                                 "emitter.stream.spread=0", "emitter.stream.angle=" + angle}));
  expect_path(played, path);
}

TEST(Reference, Repeller) {
  expect_stream("repeller", "4", {{1, -34.186, 8.425}, {3, 95.931, 49.733}, {5, 9.909, 234.769}});
}

TEST(Reference, ThreeFields) {
  expect_stream("three-fields", "343.7746770784939",  // 6 radians
                {{0.5, -80.501, 33.881}, {1, -110.053, 92.282}, {2, -170.696, 134.291}});
}

TEST(Reference, TwoFields) {
  expect_stream("two-fields", "90",
                {{1, -198.763, 118.765}, {2, -342.178, 146.668}, {4, -378.034, -104.881}});
}

TEST(Reference, GravityAndDrag) {
  Played played("burst = 1\n speed = 200\n angle = -45\n gravity = [0, 300]\n drag = 0.97");
  expect_path(played, {{0.25, 27.950, -19.485}, {0.5, 45.649, -17.001}, {1, 63.955, 24.601}});
}

TEST(Reference, RocketBurstsAtItsApex) {
  Played played(R"(burst = 1
    speed = 600
    angle = -90
    gravity = [0, 720]
    spawn = [{ on = "apex", emitter = "sparks", kill = true }]
    [[emitter]]
    name = "sparks")");
  while (played.counts(1).emitted == 0 && played.world.steps() < 99) played.step();
  EXPECT_TRUE(played.world.steps() == 50 || played.world.steps() == 51) << played.world.steps();
  EXPECT_EQ(played.counts(0).alive, 0U);
  // A 51st step falls a further 720 / 60^2 px.
  EXPECT_AT(played.first().position, 0, played.world.steps() == 50 ? -245 : -244.8, 0.05);
}

TEST(Motion, DragKeepsTheSameShareAtAnyStepRate) {
  for (const std::string rate : {"30", "60", "144", "1000"}) {
    Played played(
        effect_of("[[emitter]]\n burst = 1\n speed = 100\n drag = 0.95", {"step_rate=" + rate}));
    played.world.advance_to(1);
    EXPECT_NEAR(played.first().velocity.x, 100 * std::pow(0.95, 60), 1e-3) << rate;
  }
}

TEST(Motion, TinySpeedsBecomeZeroAndNeverSubnormal) {
  Played played("burst = 1\n speed = 100\n drag = 0.92004");  // e^(-5/60)
  for (int i = 0; i < 1200; ++i) {
    ASSERT_NE(std::fpclassify(played.step().first().velocity.x), FP_SUBNORMAL);
  }
  EXPECT_EQ(played.first().velocity.x, 0);
}

TEST(Motion, RadialIsOutwardAndTangentialIsClockwise) {
  Played played(R"(position = [5, 5]
    particle = [{ position = [10, 0] }]
    radial_acceleration = 60
    tangential_acceleration = 120)");
  EXPECT_AT(played.step().first().velocity, 1, 2, 1e-5);
}

/// The acceleration in the first step of a particle at rest at (30, 40).
Vec2 pull(const std::string& field) {
  Played played("particle = [{ position = [30, 40] }]\n[[field]]\n" + field);
  const Vec2 velocity = played.step().first().velocity;
  return {velocity.x * 60, velocity.y * 60};
}

TEST(Fields, FollowTheirLaws) {
  EXPECT_AT(pull("mass = 100"), -144 * 0.6, -144 * 0.8, 1e-3);  // 3600 * 100 / 50^2
  EXPECT_AT(pull("mass = -100\n softening = 120"), 36e4 * 30 / 2197e3, 36e4 * 40 / 2197e3, 1e-4);
  EXPECT_AT(pull("type = 'target'\n strength = 10\n position = [30030, 40040]"), 6, 8, 1e-4);
  EXPECT_AT(pull("type = 'vortex'\n strength = 10\n radius = 50"), -8, 6, 1e-4);
  EXPECT_AT(pull("type = 'wind'\n strength = 2\n velocity = [7, -3]"), 14, -6, 1e-4);
}

TEST(Fields, TheStrongestWindDoesNotOvershoot) {
  Played played("burst = 1\n[[field]]\n type = 'wind'\n strength = 1e6\n velocity = [70, 0]");
  EXPECT_AT(played.step(5).first().velocity, 70, 0, 1e-3);
}

TEST(Fields, ActOnlyAfterTheirDelayAndOnTheirEmitters) {
  Played played(R"(name = "chosen"
    burst = 1
    [[emitter]]
    burst = 1
    [[field]]
    type = "target"
    position = [1000, 0]
    strength = 60
    delay = 0.5
    emitters = ["chosen"])");
  EXPECT_EQ(played.step(30).first().velocity.x, 0);
  EXPECT_NEAR(played.step(10).first().velocity.x, 10, 1e-4);
  EXPECT_EQ(played.particles(1).at(0).velocity.x, 0);
}

TEST(Fields, AParticleOnTheCentreFeelsNothing) {
  for (const std::string type : {"point", "target", "vortex"}) {
    Played played("burst = 1\n radial_acceleration = 9\n[[field]]\n type = '" + type + "'");
    EXPECT_AT(played.step(3).first().position, 0, 0, 0);
  }
}

TEST(Fields, AFastParticleCannotJumpOverAKillRadius) {
  Played played(R"(particle = [{ position = [-50, 1] }, { position = [-50, 3] }]
    speed = 6000
    [[field]]
    mass = 0
    kill_radius = 2)");
  ASSERT_EQ(played.step().particles().size(), 1U);
  EXPECT_EQ(played.first().id, 1U);
}

std::string turbulence(const std::string& emitter, const std::string& speed = "0") {
  return emitter +
         "\n[[field]]\n type = 'turbulence'\n strength = 60\n scale = 50\n speed = " + speed;
}

TEST(Turbulence, HasTheStatedStrengthAndNoDrift) {
  Played played(turbulence("burst = 40000\n shape = { type = 'rect', size = [2e4, 2e4] }"));
  double x = 0;
  double y = 0;
  double squares = 0;
  for (const Particle& p : played.step().particles()) {  // a step of 1/60 s at 60 px/s^2
    x += p.velocity.x / 40000;
    y += p.velocity.y / 40000;
    squares += (p.velocity.x * p.velocity.x + p.velocity.y * p.velocity.y) / 40000;
  }
  EXPECT_NEAR(std::sqrt(squares), 1, 0.03);
  EXPECT_NEAR(std::hypot(x, y), 0, 0.02);
}

TEST(Turbulence, HasCurlButNoDivergence) {
  double divergence = 0;
  double curl = 0;
  for (int i = 0; i < 50; ++i) {
    Played played(turbulence("position = [" + std::to_string(i * 37 - 900) + R"(, 11]
      particle = [{ position = [0.25, 0] }, { position = [-0.25, 0] },
                  { position = [0, 0.25] }, { position = [0, -0.25] }])"));
    const std::vector<Particle> p = played.step().particles();
    divergence += std::abs(p[0].velocity.x - p[1].velocity.x + p[2].velocity.y - p[3].velocity.y);
    curl += std::abs(p[0].velocity.y - p[1].velocity.y - p[2].velocity.x + p[3].velocity.x);
  }
  EXPECT_GT(curl, 0.1);
  EXPECT_LT(divergence, curl / 200);
}

TEST(Turbulence, ChangesSmoothlyWithTime) {
  // The drag leaves little but the last step's push, so the particle stays put and feels the field.
  Played played(turbulence("burst = 1\n drag = 0.001", "1"));
  std::vector<float> felt(600);
  for (float& push : felt) push = played.step().first().velocity.x * 1000;
  const auto [least, most] = std::minmax_element(felt.begin(), felt.end());
  EXPECT_GT(*most - *least, 1);
  for (std::size_t i = 1; i < felt.size(); ++i) ASSERT_NEAR(felt[i], felt[i - 1], 0.2) << i;
}

std::string boxed(const std::string& emitter, const std::string& bounds) {
  return emitter + "\n[bounds]\n size = [200, 100]\n" + bounds;
}

TEST(Bounds, AHitIsResolvedInsideTheStep) {
  // The rim of a disc of size 10 at x = 90 is 5 px from the wall.
  Played played(boxed("burst = 1\n position = [90, 0]\n size = 10\n speed = 600",
                      "edge = 'bounce'\n restitution = 0.5"));
  EXPECT_AT(played.step().first().position, 95 - 2.5, 0, 1e-4);
  EXPECT_AT(played.first().velocity, -300, 0, 1e-4);
}

TEST(Bounds, KillAndWrapActOnTheCentre) {
  const std::string mover = "burst = 1\n position = [97.5, 0]\n size = 50\n speed = 60";
  Played killed(boxed(mover, ""));
  EXPECT_EQ(killed.step(2).counts().alive, 1U);
  EXPECT_EQ(killed.step().counts().alive, 0U);
  Played wrapped(boxed(mover, "edge = 'wrap'"));
  EXPECT_AT(wrapped.step(3).first().position, -99.5, 0, 1e-4);
}

TEST(Bounds, HoldAtAnySpeed) {
  for (const std::string edge : {"'wrap'", "'bounce'"}) {
    Played played(
        boxed("burst = 500\n speed = [0, 1e9]\n spread = 180\n size = [0, 300]", "edge = " + edge));
    for (const Particle& p : played.step(20).particles()) {
      ASSERT_LE(std::abs(p.position.x), 100);
      ASSERT_LE(std::abs(p.position.y), 50);
    }
    EXPECT_EQ(played.counts().alive, 500U);
  }
}

TEST(Motion, TheMostExtremeValuesStayFinite) {
  Played played(effect_of(R"(step_rate = 1
    gravitational_constant = 1e9
    [[emitter]]
    name = "a"
    particle = [{ position = [2e-6, 0], velocity = [0, 0] }, { velocity = [0, 0] }]
    capacity = 200
    speed = 1e9
    spread = 180
    gravity = [1e9, -1e9]
    radial_acceleration = 1e9
    size = 1e9
    aspect = 1e6
    spin = 1e6
    draw = "streak"
    stretch = 1e6
    spawn = [{ on = "alive", rate = 1, emitter = "a", inherit_velocity = 100, orient = "velocity" }]
    [[field]]
    mass = 1e9
    [[field]]
    type = "vortex"
    strength = 1e9
    radius = 0.001
    [[field]]
    type = "turbulence"
    strength = 1e9
    scale = 0.001)"));
  for (const Particle& p : played.step(3000).particles()) {
    for (const float value : {p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.rotation}) {
      ASSERT_TRUE(std::isfinite(value));
    }
  }
  for (const Quad& q : played.quads()) {
    for (const float value : {q.x, q.y, q.width, q.height}) ASSERT_TRUE(std::isfinite(value));
  }
  EXPECT_EQ(played.counts().alive, 200U);
}

TEST(AtRest, AnAlignedParticleKeepsItsDirectionWhateverStoppedIt) {
  const std::string dart = "burst = 1\nspeed = 100\nangle = -120\naspect = 0.2\nlifetime = 20\n";
  for (const char* stop :
       {"damping = 200", "damping = 1e6", "drag = 0.5", "speed_over_life = [[0, 1], [0.03, 0]]",
        "[[field]]\ntype = 'wind'\nstrength = 30",
        "[[collider]]\nposition = [0, -30]\nshape = { size = [900, 0] }\nrestitution = 0\n"
        "friction = 9",
        "particle = [{ position = [-10, -17.3205], velocity = [0, 0], mass = 1e9 }]\n"
        "[collisions]\nrestitution = 0"}) {
    for (const char* look : {"align = 'velocity'\n", "draw = 'streak'\n"}) {
      Played played(dart + look + stop);
      const Particle p = played.step(600).particles().back();
      EXPECT_AT(p.velocity, 0, 0, 0.01) << stop;
      EXPECT_NEAR(p.rotation, -120, 0.1) << stop;
      EXPECT_NEAR(played.quads().back().rotation * 360. / 65536, 240, 0.1) << stop;
    }
  }
}

TEST(AtRest, ALocalParticleStillTurnsWithItsInstance) {
  Played played("burst = 1\nspace = 'local'\nspeed = 9\ndamping = 99\ndraw = 'streak'");
  played.step(30).world.move(played.instance, {.rotation = 90});
  EXPECT_EQ(played.quads().at(0).rotation, 16384);
  EXPECT_NEAR(played.step().first().rotation, 90, 0.01);
}

}  // namespace
}  // namespace mote::test
