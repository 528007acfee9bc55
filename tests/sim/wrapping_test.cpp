// Particles that cross a wrapping edge.

#include "support/played.hpp"

namespace mote::test {
namespace {

constexpr const char* kWrap = "[bounds]\nsize = [200, 200]\nedge = 'wrap'\n";

TEST(Wrapping, AColliderBeyondTheEdgeIsHitAtAnySpeed) {
  for (const double speed : {100, 3000, 7777, 50'000}) {
    for (const float wall : {-100.F, -99.F, -90.F, -10.F}) {
      for (const bool in_world : {false, true}) {
        const std::string own =
            "[[collider]]\nkill = true\nshape = { size = [0, 400] }\nposition = [" +
            std::to_string(wall) + ", 0]\n";
        const Effect effect = effect_of(kWrap + (in_world ? "" : own) +
                                        "[[emitter]]\nburst = 1\nsize = 0\nreport = 'collision'\n"
                                        "speed = " +
                                        std::to_string(speed));
        // Turned by a quarter and doubled, the particle flies down from (500, 0).
        Played played(effect, {.position = {500, 0}, .rotation = 90, .scale = 2});
        if (in_world)
          played.world.add({.position = {500, 2 * wall}, .size = {800, 0}, .kill = true});
        played.world.advance_to((200 + wall) / speed + 0.02);
        SCOPED_TRACE(testing::PrintToString(std::tuple(speed, wall, in_world)));
        ASSERT_EQ(played.counts().alive, 0U);
        EXPECT_AT(played.world.events()[0].position, 500, 2 * wall, 0.02);
      }
    }
  }
}

// From x = 0 it flies 100 px to the edge and 10 px to the wall, and then 140 px back.
TEST(Wrapping, ABounceGoesBackAcrossTheEdge) {
  Played played(effect_of(kWrap + std::string("[[collider]]\nposition = [-90, 0]\n"
                                              "shape = { size = [0, 400] }\n"
                                              "[[emitter]]\nburst = 1\nsize = 0\nspeed = 15000")));
  EXPECT_AT(played.step().first().position, -30, 0, 0.01);
  EXPECT_AT(played.first().velocity, -15000, 0, 0.01);
}

TEST(Wrapping, AColliderOutsideTheBoundsIsNeverReached) {
  Played played(effect_of(kWrap + std::string("[[collider]]\nposition = [120, 0]\nkill = true\n"
                                              "shape = { size = [0, 400] }\n"
                                              "[[emitter]]\nburst = 1\nspeed = 9000")));
  EXPECT_AT(played.step().first().position, -50, 0, 0.01);
}

TEST(Wrapping, AKillRadiusBeyondTheEdgeIsHit) {
  Played played(effect_of(kWrap + std::string("[[field]]\nposition = [-90, 0]\nmass = 0\n"
                                              "kill_radius = 3\n"
                                              "[[emitter]]\nburst = 1\nspeed = 9000")));
  EXPECT_EQ(played.step().counts().alive, 0U);
}

}  // namespace
}  // namespace mote::test
