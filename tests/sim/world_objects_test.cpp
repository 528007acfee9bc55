// The world's own fields and colliders, its origin, and effects that change while they play.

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

TEST(Origin, AShiftMovesEverythingAndChangesNothingElse) {
  const Effect effect = effect_of(R"(bounds.edge = "bounce"
    field = { type = "target" }
    [[emitter]]
    rate = 20
    lifetime = 2
    speed = 200
    spread = 180
    inherit_velocity = 1
    trail = {})");
  const auto run = [&](float shift) {
    Played played(effect);
    played.world.add(WorldCollider{.position = {0, 60}, .size = {900, 0}});
    played.world.move_field(played.instance, 0, {90, 0});
    played.step(40).world.move(played.instance, {{4, 0}});
    played.world.shift_origin({shift, -shift});
    return played.step(40).quads();
  };
  const std::vector<Quad> still = run(0);
  const std::vector<Quad> shifted = run(64);
  ASSERT_EQ(shifted.size(), still.size());
  for (std::size_t i = 0; i < still.size(); ++i) {
    ASSERT_TRUE(is_at(shifted[i], still[i].x - 64, still[i].y + 64, 0.02));
  }
}

TEST(Reloading, ParticlesStayWhereTheyAreAndTheNewEffectGoesOn) {
  Played played(effect_of(R"([[emitter]]
    name = "gone"
    burst = 5
    [[emitter]]
    name = "kept"
    burst = 4
    rate = 10
    speed = [9, 90]
    lifetime = 5)"),
                {}, 1000);
  const std::vector<Particle> before = played.step(60).particles(1);
  const Effect after = effect_of(R"([gravitation]
    [[emitter]]
    name = "kept"
    burst = 4
    rate = 100
    lifetime = 5
    color = "red"
    trail = {}
    [[emitter]]
    name = "new"
    rate = 60)");
  played.world.reload(played.effect, after);
  EXPECT_TRUE(played.particles().empty());
  EXPECT_THROW(played.world.reload(after, played.world.play(played.effect) ? played.effect : after),
               std::invalid_argument);
  played.effect = after;
  const std::vector<Particle> kept = played.particles();
  ASSERT_EQ(kept.size(), before.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    EXPECT_AT(kept[i].position, before[i].position.x, before[i].position.y, 0);
    EXPECT_EQ(kept[i].id, before[i].id);
    EXPECT_EQ(kept[i].instance, played.instance);
    EXPECT_EQ(kept[i].g, 0);
  }
  // No burst again, and no births for the past.
  EXPECT_EQ(played.step(6).counts(0).alive, 14U + 10);
  EXPECT_EQ(played.counts(1).alive, 6U);
}

TEST(Reloading, TheSameTextChangesNoBit) {
  const std::string text =
      "rate = 33\nburst = 3\nrepeat = 0.4\nlifetime = [1, 2]\nspeed = 9\ntrail = {}";
  Played reloaded(text);
  reloaded.step(100).world.reload(reloaded.effect, emitter_of(text));
  EXPECT_EQ(reloaded.step(100).world.hash(), Played(text).step(200).world.hash());
}

TEST(Spans, CoverExactlyTheLiveParticles) {
  Played played(emitter_of("rate = 3000\nlifetime = [0.1, 1]\nspeed = 50\nspread = 180"), {}, 9000);
  played.world.play(played.effect);
  const std::vector<Particle> all = played.step(50).particles();
  std::size_t next = 0;
  played.world.for_each_span(played.effect, [&](const ParticleSpan& span) {
    for (std::size_t i = 0; i < span.x.size(); ++i, ++next) {
      ASSERT_EQ(span.instance, all.at(next).instance);
      ASSERT_TRUE(is_at(all[next].position, span.x[i], span.y[i], 0));
      ASSERT_TRUE(is_at(all[next].velocity, span.vx[i], span.vy[i], 0));
    }
  });
  EXPECT_EQ(next, all.size());
}

}  // namespace
}  // namespace mote::test
