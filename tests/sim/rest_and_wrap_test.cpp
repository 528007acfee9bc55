// Particles that come to rest, that cross a wrapping edge, and whose origin is shifted.

#include "support/played.hpp"

namespace mote::test {
namespace {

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

TEST(ShiftedOrigins, ChangeNoPathInAnyFieldEvenOneAddedLater) {
  const Effect effect = emitter_of("burst = 5\nspeed = 30\nspread = 180");
  for (int type = 0; type <= static_cast<int>(WorldField::Type::turbulence); ++type) {
    for (const bool added_later : {false, true}) {
      const auto run = [&](Vec2 shift) {
        World world;
        WorldField field{static_cast<WorldField::Type>(type), {30, 0}, 3, 70, {9, 9}};
        if (field.type != WorldField::Type::wind) field.strength = 100;
        if (!added_later) world.add(field);
        world.play(effect);
        world.advance_to(0.5);
        world.shift_origin(shift);
        field.position = {30 - shift.x, -shift.y};
        if (added_later) world.add(field);
        std::vector<std::byte> bytes(world.save({}));
        world.save(bytes);
        EXPECT_EQ(world.restore(bytes), Restored::ok);
        world.advance_to(1.2);
        return particles_of(world, effect);
      };
      const std::vector<Particle> plain = run({});
      const std::vector<Particle> shifted = run({1024, -333});
      for (std::size_t i = 0; i < plain.size(); ++i) {
        EXPECT_AT(shifted[i].position, plain[i].position.x - 1024, plain[i].position.y + 333, 0.02)
            << type;
      }
    }
  }
}

}  // namespace
}  // namespace mote::test
