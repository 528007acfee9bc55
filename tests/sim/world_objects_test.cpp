// The world's own fields and colliders.

#include "support/played.hpp"

namespace mote::test {
namespace {

TEST(Level, AFieldActsOnEveryEffectLikeOneOfItsOwnUntilItIsRemoved) {
  const std::string stream = "rate = 9\nspeed = 50\nspread = 30\nlifetime = 9\n";
  Played own(
      emitter_of(stream + "[[field]]\nposition = [60, 20]\nsoftening = 9\nkill_radius = 15"));
  Played level(emitter_of(stream));
  const FieldId field = level.world.add(WorldField{.strength = 1});
  level.world.set(field, {.position = {60, 20}, .strength = 360'000, .size = 9, .kill_radius = 15});
  const std::vector<Particle> expected = own.step(120).particles();
  const std::vector<Particle> actual = level.step(120).particles();
  ASSERT_EQ(actual.size(), expected.size());
  EXPECT_LT(actual.size(), 18U);
  for (std::size_t i = 0; i < actual.size(); ++i) {
    EXPECT_AT(actual[i].position, expected[i].position.x, expected[i].position.y, 1e-3);
  }
  level.world.remove(field);
  level.world.set(field, {.strength = 1e6});
  EXPECT_AT(level.step(9).first().velocity, actual[0].velocity.x, actual[0].velocity.y, 0);
}

TEST(Level, RainThatIsAlreadyFallingSplashesOnANewCollider) {
  Played played(emitter_of(R"(rate = 60
    velocity = [0, 3000]
    lifetime = 1
    spawn = { on = "collision", emitter = "drops", kill = true }
    [[emitter]]
    name = "drops")"),
                {.scale = 2}, 1000);
  played.step(3);
  const ColliderId floor = played.world.add(WorldCollider{.position = {0, 700}, .size = {99, 0}});
  for (const Particle& p : played.step(60).particles()) ASSERT_LE(p.position.y, 696.001);
  EXPECT_EQ(played.counts(1).emitted, 56U);
  played.world.remove(floor);
  EXPECT_GT(played.step(9).first().position.y, 700);
}

TEST(Level, AnEmitterCanIgnoreIt) {
  Played played("burst = 1\nspeed = 60\nignore_level = true");
  played.world.add(WorldCollider{.position = {30, 0}, .size = {0, 99}});
  played.world.add(WorldField{.type = WorldField::Type::wind, .strength = 9});
  EXPECT_AT(played.step(60).first().position, 60, 0, 1e-4);
}

TEST(Level, BadValuesAreRefusedAndChangeNothing) {
  Played played("burst = 1");
  const std::uint64_t hash = played.world.hash();
  EXPECT_THROW(played.world.add(WorldCollider{.restitution = 2}), std::invalid_argument);
  EXPECT_THROW(played.world.add(WorldField{.position = {NAN, 0}}), std::invalid_argument);
  played.world.move(played.instance, {.scale = INFINITY});
  played.world.set_rate(played.instance, 0, NAN);
  played.world.move_field(played.instance, 0, {});
  played.world.shift_origin({NAN, 0});
  EXPECT_EQ(played.world.hash(), hash);
}

}  // namespace
}  // namespace mote::test
