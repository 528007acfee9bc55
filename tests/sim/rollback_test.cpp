// Checkpoints, cosmetic instances, and loading: what a game with rollback relies on.

#include <algorithm>

#include "support/game.hpp"
#include "support/observer.hpp"
#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

Game game_of(std::uint64_t seed) {
  return {{random_effect(seed, {0.5, true}), random_effect(seed + 1000, {0.5, true})}, seed};
}

// One peer never rolls back. The other mispredicts, plays cosmetic effects, and loads and unloads.
TEST(Rollback, APeerThatMispredictsEndsWithTheSameBytes) {
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    Game straight_game = game_of(seed);
    straight_game.reloads = seed % 4 == 0;
    Game game = straight_game;
    World straight;
    World peer({.execution = {.simd = Simd::sse4}});
    Checkpoint checkpoint;
    for (int round = 0; round < 30; ++round) {
      const Bytes bytes = save(peer);
      peer.checkpoint(checkpoint);
      Game wrong = game;
      wrong.state += 99;
      if (round % 5 == 0) wrong.add_world_objects(peer);
      wrong.run(peer, 7);
      if (round % 7 == 0) peer.remove(wrong.colliders[0]);
      peer.stop(peer.play(game.effects[round % 2], {.cosmetic = true}));
      ASSERT_EQ(round % 3 == 0 ? peer.restore(bytes) : peer.rollback(checkpoint), Restored::ok);
      ASSERT_TRUE(save(peer) == bytes) << "seed " << seed << ", round " << round;

      peer.unload(game.effects[0]);
      if (round == 6) {
        game.add_world_objects(peer);
        straight_game.add_world_objects(straight);
      }
      game.run(peer, 5);
      straight_game.run(straight, 5);
      game.run_frames(peer, 2);
      straight_game.run_frames(straight, 2);
      quads_of(peer);
      ASSERT_EQ(peer.hash(), straight.hash()) << "seed " << seed << ", round " << round;
      ASSERT_TRUE(save(peer) == save(straight)) << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Rollback, ARestoredWorldAnswersEveryQueryAsTheOriginalDoes) {
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    Game game = game_of(seed);
    World world;
    if (seed % 2 == 0) game.add_world_objects(world);
    for (int round = 0; round < 10; ++round) {
      game.run_frames(world, 15);
      World other;
      ASSERT_EQ(other.restore(save(world), game.effects), Restored::ok);
      Game(game).run(other, 1);
      game.run(world, 1);
      ASSERT_EQ(observe(other, game), observe(world, game))
          << "seed " << seed << ", round " << round;
    }
  }
}

TEST(Rollback, QueriesLoadingAndCosmeticInstancesLeaveTheStateAlone) {
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    Game plain_game = game_of(seed);
    Game game = plain_game;
    Game cosmetics{.effects = game.effects, .state = ~seed, .cosmetic = true};
    World plain;
    World busy;
    for (int frame = 0; frame < 250; ++frame) {
      if (frame == 100) {
        plain_game.add_world_objects(plain);
        game.add_world_objects(busy);
      }
      cosmetics.act(busy);
      observe(busy, frame % 2 == 0 ? game : cosmetics);
      if (frame % 10 == 0) unload_and_preload(busy, game);
      plain_game.run_frames(plain, 1);
      game.run_frames(busy, 1);
      ASSERT_EQ(busy.hash(), plain.hash()) << "seed " << seed << ", frame " << frame;
    }
    ASSERT_TRUE(save(busy) == save(plain)) << "seed " << seed;
  }
}

TEST(Rollback, ACheckpointFitsOnlyAWorldWithItsLimits) {
  Played played("burst = 9");
  Checkpoint checkpoint;
  EXPECT_EQ(played.world.rollback(checkpoint), Restored::damaged);
  played.step(3).world.checkpoint(checkpoint);
  EXPECT_EQ(World().rollback(checkpoint), Restored::does_not_fit);
  World twin({.max_particles = played.effect.capacity()});
  ASSERT_EQ(twin.rollback(checkpoint), Restored::ok);
  EXPECT_EQ(twin.hash(), played.world.hash());
}

TEST(Rollback, EventsComeAgainWithTheirSteps) {
  Played played("burst = 20\nlifetime = [0.05, 0.3]\nreport = 'death'");
  const auto run = [&] {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> deaths;
    for (int i = 0; i < 5; ++i) {
      played.world.update(0.04);
      for (std::size_t k = 0; k < played.world.events().size(); ++k) {
        deaths.emplace_back(played.world.event_details()[k].step, played.world.events()[k].id);
      }
    }
    return deaths;
  };
  const std::vector<Particle> born = played.particles();
  Checkpoint start;
  played.world.checkpoint(start);
  const auto first = run();
  ASSERT_GT(first.size(), 5U);
  for (const auto& [step, id] : first) EXPECT_EQ(step, std::ceil(born.at(id).lifetime * 60));
  ASSERT_EQ(played.world.rollback(start), Restored::ok);
  EXPECT_EQ(run(), first);
}

TEST(Cosmetics, PlayOnThroughARollbackAtTheirOwnPace) {
  const Effect effect = emitter_of("burst = 1\nvelocity = [60, 0]\nlifetime = 0.5");
  World world;
  const Instance instance = world.play(effect, {.cosmetic = true});
  Checkpoint checkpoint;
  for (int frame = 1; frame <= 20; ++frame) {
    if (frame % 5 == 1) world.checkpoint(checkpoint);
    if (frame % 5 == 0) {
      world.shift_origin({100, 0});
      ASSERT_EQ(world.rollback(checkpoint), Restored::ok);
      for (int i = 0; i < 4; ++i) world.step();
    }
    world.step();
    ASSERT_NEAR(particles_of(world, effect).at(0).position.x, frame, 1e-3);
  }
  world.update(0.25);
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].instance, instance);
}

TEST(Cosmetics, CannotUseUpTheBudgetOrTheSlots) {
  const Effect effect = emitter_of("burst = 10");
  World world({.max_particles = 10, .max_instances = 1});
  EXPECT_TRUE(world.play(effect, {.cosmetic = true}));
  EXPECT_FALSE(world.play(effect, {.cosmetic = true}));
  EXPECT_TRUE(world.play(effect));
  EXPECT_EQ(world.counts(effect, 0).alive, 20U);
}

TEST(Loading, ASnapshotNeedsOnlyTheEffectsThatArePlaying) {
  const Effect finished = emitter_of("burst = 7\nlifetime = 0.1");
  const Effect live = emitter_of("rate = 10");
  World world;
  world.play(finished);
  world.play(live);
  world.update(0.25);
  World other;
  EXPECT_EQ(other.restore(save(world)), Restored::unknown_effect);
  ASSERT_EQ(other.restore(save(world), {&live, 1}), Restored::ok);
  EXPECT_EQ(other.counts(finished, 0).emitted, 7U);
  for (World* each : {&world, &other}) each->play(finished);
  EXPECT_TRUE(save(other) == save(world));
}

TEST(Loading, WhatIsPlayingCannotBeUnloaded) {
  const Effect effect = emitter_of("rate = 10");
  World world;
  const Bytes empty = save(world);
  world.preload(effect);
  EXPECT_TRUE(save(world) == empty);
  for (const bool cosmetic : {true, false}) {
    const Instance instance = world.play(effect, {.cosmetic = cosmetic});
    EXPECT_FALSE(world.unload(effect));
    EXPECT_TRUE(world.playing(instance));
    world.kill(instance);
    EXPECT_TRUE(world.unload(effect));
  }
  world.play(effect);
  const Bytes playing = save(world);
  ASSERT_EQ(world.restore(empty), Restored::ok);
  EXPECT_TRUE(world.unload(effect));
  EXPECT_EQ(world.restore(playing), Restored::unknown_effect);
}

}  // namespace
}  // namespace mote::test
