// Hot reloads together with snapshots and events.

#include "mote/builder.hpp"
#include "support/game.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

std::vector<std::byte> snapshot_of(const World& world) {
  std::vector<std::byte> bytes(world.save({}));
  world.save(bytes);
  return bytes;
}

std::size_t count_finished(const World& world) {
  return static_cast<std::size_t>(
      std::count_if(world.events().begin(), world.events().end(),
                    [](const Event& event) { return event.kind == Event::Kind::finished; }));
}

TEST(Reloads, AfterAnyEditASnapshotRestoresAndPlaysOnAlike) {
  const char* rounds = std::getenv("RELOAD_GAMES");
  for (std::uint64_t seed = 1; seed <= (rounds != nullptr ? std::stoul(rounds) : 30); ++seed) {
    Game game{{random_effect(seed, {1, true}), random_effect(seed + 1000, {1, true})}, seed, true};
    const WorldOptions options{.max_particles = seed % 4 == 0 ? 60U : 5000U, .max_instances = 16};
    World world(options);
    for (int round = 0; round < 8; ++round) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", round " + std::to_string(round));
      if (round == 3 && seed % 2 == 0) game.add_world_objects(world);
      game.reload(world);
      game.act(world);
      const std::vector<std::byte> bytes = snapshot_of(world);
      World other(options);
      ASSERT_EQ(other.restore(bytes, game.effects), Restored::ok);
      Game copy = game;
      for (int frame = 0; frame < 30; ++frame) {
        game.run_frames(world, 1);
        copy.run_frames(other, 1);
        ASSERT_EQ(other.hash(), world.hash()) << "frame " << frame;
        ASSERT_EQ(other.events().size(), world.events().size()) << "frame " << frame;
      }
      ASSERT_EQ(quads_of(other).empty(), quads_of(world).empty());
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
      ASSERT_EQ(other.restore(snapshot_of(world), {&after, 1}), Restored::ok);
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
  ASSERT_EQ(other.restore(snapshot_of(played.world), {&after, 1}), Restored::ok);
  played.step(30);
  other.advance_to(1.5);
  EXPECT_EQ(other.hash(), played.world.hash());
}

TEST(Signatures, EffectsThatDifferOnlyInAnImageAreToldApart) {
  for (const bool as_shape : {false, true}) {
    const auto make = [&](Color color) {
      EffectBuilder builder;
      builder.add_image("art", 2, 2, std::vector<Color>(4, color)).set("emitter.a.burst", 10);
      if (as_shape) builder.set("emitter.a.shape.type", "image");
      builder.set(as_shape ? "emitter.a.shape.file" : "emitter.a.sprite.file", "art");
      return builder.build().effect.value();
    };
    const Color blue{0, 0, 255, 255};
    const std::vector<std::byte> bytes = snapshot_of(Played(make(blue)).world);
    const Effect both[] = {make({255, 0, 0, 255}), make(blue)};
    World world;
    EXPECT_EQ(world.restore(bytes, {both, 1}), Restored::unknown_effect);
    ASSERT_EQ(world.restore(bytes, both), Restored::ok);
    EXPECT_EQ(world.counts(both[0], 0).alive, 0U);
    EXPECT_EQ(world.counts(both[1], 0).alive, 10U);
  }
}

TEST(Finished, ArrivesWhenTheLogIsFull) {
  World world({.max_events = 10});
  world.play(emitter_of("burst = 50\nlifetime = 0.1\nreport = 'death'"));
  world.advance_to(1);
  EXPECT_EQ(count_finished(world), 1U);
  EXPECT_EQ(world.lost_events(), 40U);
}

TEST(Finished, ArrivesForMorePlaysThanThereAreSlotsWhileEventsAreBeingRead) {
  const Effect effect = emitter_of("burst = 1");
  World world({.max_instances = 2, .max_events = 0});
  const Instance first = world.play(effect);
  world.kill(first);
  world.step();
  const std::span<const Event> events = world.events();
  for (int i = 0; i < 100; ++i) world.kill(world.play(effect));
  EXPECT_EQ(events[0].instance, first);
  world.step();
  EXPECT_EQ(count_finished(world), 100U);
}

TEST(Finished, IsInASnapshotUntilItHasBeenPublished) {
  Played played("burst = 1");
  played.world.kill(played.instance);
  ASSERT_EQ(played.world.restore(snapshot_of(played.world)), Restored::ok);
  ASSERT_EQ(count_finished(played.step().world), 1U);
  EXPECT_EQ(played.world.events()[0].instance, played.instance);
  ASSERT_EQ(played.world.restore(snapshot_of(played.world)), Restored::ok);
  EXPECT_EQ(count_finished(played.step().world), 0U);
}

}  // namespace
}  // namespace mote::test
