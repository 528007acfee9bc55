// Sub-emission.

#include <gtest/gtest.h>

#include <set>

#include "support/played.hpp"

namespace mote::test {
namespace {

/// A parent with one spawn, whose children come from the emitter "child".
std::string family(const std::string& parent, const std::string& spawn,
                   const std::string& child = "") {
  return parent + "\nspawn = [{ emitter = 'child', " + spawn +
         " }]\n[[emitter]]\nname = 'child'\n" + child;
}

TEST(Spawn, NoEventIsLostInALongFrame) {
  for (const int frames : {1, 40}) {
    Played played(family("burst = 10\n lifetime = [0.01, 0.2]", "on = 'death', count = 5"));
    for (int i = 0; i < frames; ++i) played.world.update(0.25 / frames);
    EXPECT_EQ(played.counts(1).emitted, 50U);
  }
}

TEST(Spawn, ChildrenAreBornAtTheTimeAndPlaceOfDeath) {
  Played played(
      family("burst = 1\n speed = 1000\n lifetime = 0.105", "on = 'death'", "position = [9, 9]"));
  const Particle child = played.step(7).first();
  EXPECT_AT(child.position, 105, 0, 1e-3);
  EXPECT_NEAR(child.age, 7.0 / 60 - 0.105, 1e-6);
}

TEST(Spawn, AliveLeavesAnEvenTrail) {
  Played played(family("burst = 1\n speed = 700\n lifetime = 1", "on = 'alive', rate = 70"));
  const std::vector<Particle> trail = played.step(90).particles();
  ASSERT_EQ(trail.size(), 70U);
  for (int k = 1; k <= 70; ++k) EXPECT_NEAR(trail[k - 1].position.x, 10 * k, 2e-3);
}

TEST(Spawn, BirthFiresBeforeAnyStep) {
  Played played(family("burst = 2", "on = 'birth', count = 3, kill = true"));
  EXPECT_EQ(played.counts(0).alive, 0U);
  EXPECT_EQ(played.counts(1).alive, 6U);
}

TEST(Spawn, ChildrenInheritVelocityHeadingAndColour) {
  Played played(
      family("burst = 1\n velocity = [0, 100]\n color = '#ff0080'",
             "on = 'birth', inherit_velocity = 0.5, orient = 'velocity', inherit_color = true",
             "speed = 10\n angle = 90\n color = 'lime'"));
  const Particle child = played.particles(1).at(0);
  EXPECT_AT(child.velocity, -10, 50, 1e-5);  // a quarter turn on from "down" is "left"
  EXPECT_EQ(std::tuple(child.r, child.g), std::tuple(1, 0));
}

TEST(Spawn, ChildrenAccelerateAboutTheirParentsPlace) {
  Played played(family("burst = 1\n position = [500, 0]", "on = 'birth', count = 20, kill = true",
                       "shape = { type = 'ring', radius = 10 }\n radial_acceleration = 600"));
  for (const Particle& child : played.step().particles()) {
    EXPECT_AT(child.velocity, (child.position.x - 500) * 60 / 61, child.position.y * 60 / 61, 1e-3);
  }
  EXPECT_EQ(played.counts(1).alive, 20U);
}

TEST(Spawn, GoesToAnyDepthWithinOneStep) {
  std::string scene = "burst = 1\n";
  for (int i = 1; i < 200; ++i) {
    const std::string name = "'e" + std::to_string(i) + "'";
    scene.append("spawn = [{ on = 'birth', emitter = ").append(name).append(" }]\n");
    scene.append("[[emitter]]\n name = ").append(name).append("\n");
  }
  EXPECT_EQ(Played(scene).counts(199).alive, 1U);
}

TEST(Spawn, AnEmitterMayBeItsOwnChild) {
  Played played("name = 'a'\n burst = 1\n lifetime = 0.5\n spawn = [{ emitter = 'a', count = 2 }]");
  EXPECT_EQ(played.step(30 * 10).counts().alive, 1024U);
  std::set<std::uint32_t> ids;
  for (const Particle& particle : played.particles()) ids.insert(particle.id);
  EXPECT_EQ(ids.size(), 1024U);
}

TEST(Spawn, ALoopThatTakesNoTimeEndsAndIsCounted) {
  Played played(
      "name = 'a'\n burst = 1\n lifetime = 0\n spawn = [{ emitter = 'a', count = 1000 }]");
  EXPECT_FALSE(played.world.playing(played.instance));
  EXPECT_GT(played.counts().dropped, 0U);
}

TEST(Spawn, TheDefaultCapacityHoldsAllChildren) {
  for (const std::string on : {"'birth'", "'death'", "'apex'", "'alive', rate = 9"}) {
    Played played(family(R"(rate = 40
      timing = "random"
      burst = 30
      repeat = 0.7
      lifetime = [0.2, 1.5]
      velocity = [0, [-90, -10]]
      gravity = [0, 100])",
                         "count = [1, 9], chance = 0.3, on = " + on,
                         "lifetime = [0.5, 1]\n rate = 11"));
    played.step(3600);
    EXPECT_GT(played.counts(1).emitted, 2000U) << on;
    EXPECT_EQ(played.counts(0).dropped + played.counts(1).dropped, 0U) << on;
  }
}

TEST(SpawnDelay, ChildrenStartWhereTheEventWasThatMuchLater) {
  for (const double delay : {0.004, 0.2, 0.512}) {
    Played played(
        "burst = 1\nlifetime = 0.255\nspeed = 100\nspawn = { emitter = 'b', count = 3, delay = " +
        std::to_string(delay) + " }\n[[emitter]]\nname = 'b'\nlifetime = 2");
    const std::vector<Particle> children = played.step(60).particles();
    ASSERT_EQ(children.size(), 3U) << delay;
    EXPECT_NEAR(children[0].age, 1 - 0.255 - delay, 1e-4);
    EXPECT_AT(children[0].position, 25.5, 0, 1e-2);
  }
}

TEST(SpawnDelay, AnInstanceWaitsForIt) {
  Played played(
      "burst = 1\nlifetime = 0.1\nspawn = { emitter = 'b', delay = 1 }\n[[emitter]]\nname = "
      "'b'\nlifetime = 0.2");
  EXPECT_TRUE(played.step(60).particles().empty());
  EXPECT_TRUE(played.quads().empty());
  EXPECT_TRUE(played.world.playing(played.instance));
  EXPECT_EQ(played.step(30).counts(1).emitted, 1U);
  EXPECT_FALSE(played.world.playing(played.instance));
}

}  // namespace
}  // namespace mote::test
