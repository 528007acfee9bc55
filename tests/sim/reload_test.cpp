// Hot reloads, alone and with snapshots.

#include "mote/builder.hpp"
#include "support/game.hpp"
#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

TEST(Reloads, AfterAnyEditASnapshotRestoresAndPlaysOnAlike) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    Game game{{random_effect(seed, {1, true}), random_effect(seed + 1000, {1, true})}, seed, true};
    const WorldOptions options{.max_particles = seed % 4 == 0 ? 60U : 5000U, .max_instances = 16};
    World world(options);
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
      if (round == 3 && seed % 2 == 0) game.add_world_objects(world);
      game.reload(world);
      game.act(world);
      const std::vector<std::byte> bytes = save(world);
      World other(options);
      ASSERT_EQ(other.restore(bytes, game.effects), Restored::ok);
      Game copy = game;
      for (int frame = 0; frame < 30; ++frame) {
        game.run_frames(world, 1);
        copy.run_frames(other, 1);
        ASSERT_EQ(other.hash(), world.hash()) << "frame " << frame;
        ASSERT_EQ(other.events().size(), world.events().size()) << "frame " << frame;
      }
      ASSERT_EQ(quads_of(other).size(), quads_of(world).size());
      ASSERT_EQ(other.restore(bytes), Restored::ok) << "a rollback across reloads";
    }
  }
}

TEST(Reloads, ALowerCapacityKeepsTheParticlesOfEverySolver) {
  for (const std::string table : {"[collisions]\n", "[gravitation]\n", "[links]\nspring = 1\n",
                                  "[gravitation]\nmethod = 'tree'\n"}) {
    for (const bool had_table : {false, true}) {
      const std::string emitter = "[[emitter]]\nburst = 2000\nshape = 'rect'\nsize = 1\n";
      const Effect before = effect_of((had_table ? table : "") + emitter);
      const Effect after = effect_of(table + emitter + "capacity = 10");
      World world({.max_instances = 1});
      world.play(before);
      world.reload(before, after);
      World other({.max_instances = 1});
      ASSERT_EQ(other.restore(save(world), {&after, 1}), Restored::ok);
      world.step();
      other.step();
      EXPECT_EQ(other.counts(after, 0).alive, 2000U) << table;
      EXPECT_EQ(other.hash(), world.hash()) << table;
    }
  }
}

TEST(Reloads, ANewPrewarmLeavesTurbulenceAsASnapshotHasIt) {
  const std::string text = "[[field]]\ntype = 'turbulence'\n[[emitter]]\nrate = 50\nlifetime = 2\n";
  Played played(effect_of(text));
  const Effect after = effect_of(text + "prewarm = 1");
  played.step(60).world.reload(played.effect, after);
  World other;
  ASSERT_EQ(other.restore(save(played.world), {&after, 1}), Restored::ok);
  played.step(30);
  other.advance_to(1.5);
  EXPECT_EQ(other.hash(), played.world.hash());
}

TEST(Reloads, ParticlesStayWhereTheyAreAndTheNewEffectGoesOn) {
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
  ASSERT_TRUE(played.world.play(played.effect));
  EXPECT_THROW(played.world.reload(after, played.effect), std::invalid_argument);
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

TEST(Reloads, TheSameTextChangesNoBit) {
  const std::string text =
      "rate = 33\nburst = 3\nrepeat = 0.4\nlifetime = [1, 2]\nspeed = 9\ntrail = {}";
  Played reloaded(text);
  reloaded.step(100).world.reload(reloaded.effect, emitter_of(text));
  EXPECT_EQ(reloaded.step(100).world.hash(), Played(text).step(200).world.hash());
}

}  // namespace
}  // namespace mote::test
