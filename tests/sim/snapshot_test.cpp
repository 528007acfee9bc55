// Snapshots, and the other promises on which replays and rollback rest.

#include <cstring>
#include <map>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "mote/builder.hpp"
#include "support/fingerprint.hpp"
#include "support/game.hpp"
#include "support/played.hpp"
#include "support/snapshots.hpp"

namespace mote::test {
namespace {

Game game_of(std::uint64_t seed, double crowd = 1) {
  return {{random_effect(seed, {crowd, true}), random_effect(seed + 1000, {crowd, true})}, seed};
}

/// The numbers of sprites depend on the order in which a world has loaded its effects, so each is
/// replaced by its pixels.
std::string picture_of(const World& world) {
  DrawList list;
  list.collect(world);
  const Atlas atlas = list.atlas();
  std::string picture;
  for (Quad quad : list.quads()) {
    if (quad.figure >= Figure::sprite) {
      const AtlasFrame frame = atlas.frames[static_cast<std::size_t>(quad.figure) -
                                            static_cast<std::size_t>(Figure::sprite)];
      for (std::size_t y = frame.y; y < frame.y + frame.height; ++y) {
        const Color& first = atlas.pixels[y * static_cast<std::size_t>(atlas.width) + frame.x];
        picture.append(reinterpret_cast<const char*>(&first), frame.width * sizeof(Color));
      }
      quad.figure = Figure::sprite;
    }
    picture.append(reinterpret_cast<const char*>(&quad), sizeof quad);
  }
  return picture;
}

TEST(Snapshots, ARestoredWorldContinuesBitForBit) {
  for (std::uint64_t seed = 1; seed <= 14; ++seed) {
    Game game = game_of(seed);
    // A scaled instance is drawn between its steps, with newly dead particles that are not saved.
    game.scales_time = seed % 3 == 2;
    World world;
    game.run(world, 60);
    if (seed % 2 == 0) game.add_world_objects(world);
    game.run(world, 60);
    game.act(world);
    const Bytes bytes = save(world);
    const std::string picture = picture_of(world);
    const Game then = game;
    game.run(world, 600);

    // In another world, with effects that are loaded afresh, and then back in this one.
    World other({.max_instances = 300, .execution = {.simd = Simd::sse4}});
    Game resumed = then;
    resumed.effects = game_of(seed).effects;
    ASSERT_EQ(other.restore(bytes, resumed.effects), Restored::ok) << "seed " << seed;
    ASSERT_TRUE(save(other) == bytes) << "seed " << seed;
    ASSERT_TRUE(game.scales_time || picture_of(other) == picture) << "seed " << seed;
    resumed.run(other, 600);
    ASSERT_EQ(other.hash(), world.hash()) << "seed " << seed;
    for (int round = 0; round < (seed < 4 ? 2 : 0); ++round) {
      ASSERT_EQ(world.restore(bytes), Restored::ok);
      Game(then).run(world, 600);
      ASSERT_EQ(world.hash(), other.hash()) << "seed " << seed;
    }
  }
}

TEST(Snapshots, SeekingForwardFindsAnEffectThatSeekingBackTookAway) {
  World world;
  const Bytes before = save(world);
  const Instance instance = world.play(emitter_of("rate = 9"));
  const Bytes after = save(world);
  ASSERT_EQ(world.restore(before), Restored::ok);
  EXPECT_FALSE(world.playing(instance));
  ASSERT_EQ(world.restore(after), Restored::ok);
  EXPECT_TRUE(world.playing(instance));
}

TEST(Snapshots, AShortBufferIsLeftAlone) {
  Played played("burst = 9");
  Bytes bytes(played.world.save({}) - 1);
  EXPECT_EQ(played.world.save(bytes), bytes.size() + 1);
  EXPECT_EQ(bytes, Bytes(bytes.size()));
}

TEST(Snapshots, OneThatIsRefusedLeavesTheWorldAsItWas) {
  const std::string text = "burst = 3\nrate = 5";
  Played played(text);
  const Bytes bytes = save(played.step(20).world);
  const std::uint64_t hash = played.step(5).world.hash();
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    ASSERT_EQ(played.world.restore(std::span(bytes).first(i)), Restored::damaged);
    Bytes flipped = bytes;
    flipped[i] ^= static_cast<std::byte>(1U << i % 8);
    ASSERT_EQ(played.world.restore(flipped), Restored::damaged);
  }
  Bytes newer = bytes;
  newer[8] = std::byte{3};
  seal(newer);
  EXPECT_EQ(played.world.restore(newer), Restored::newer_format);
  EXPECT_EQ(played.world.restore(save(Played(text + "1").world)), Restored::unknown_effect);
  EXPECT_EQ(played.world.restore(save(World({.step_rate = 30}))), Restored::does_not_fit);
  EXPECT_EQ(played.world.hash(), hash);
  EXPECT_EQ(World({.max_particles = 2}).restore(bytes, {&played.effect, 1}),
            Restored::does_not_fit);

  // The order of keys, comments and written defaults do not make another effect.
  const Effect same = emitter_of("rate = 5.0  # five\ndrag = 1\nburst = 3");
  EXPECT_EQ(World().restore(bytes, {&same, 1}), Restored::ok);
}

TEST(Snapshots, ForgedOnesAreRefusedOrPlayHarmlessly) {
  std::map<Restored, int> verdicts;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Game game = game_of(seed, 0.2);
    World world({.max_particles = 500, .max_instances = 16});
    game.add_world_objects(world);
    game.run(world, 30);
    game.run_frames(world, 20);
    const Bytes bytes = save(world);
    for (int round = 0; round < 400; ++round) {
      Bytes forged = bytes;
      const std::uint32_t values[] = {
          0, 1, 2, 0xffffffff, 0x7fc00000, 0x7f000000, game.below(1U << 31)};
      const std::size_t word = game.below(static_cast<std::uint32_t>(forged.size() / 4));
      std::memcpy(&forged[4 * word], &values[game.below(7)], 4);
      seal(forged);
      ++verdicts[world.restore(forged)];
      game.run_frames(world, 3);
      quads_of(world);
    }
  }
  EXPECT_GT(verdicts[Restored::ok], 500);
  EXPECT_GT(verdicts[Restored::damaged], 200);
}

TEST(Replays, AnyFrameRateGivesTheSameHashAtTheSameStep) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    std::map<std::uint64_t, std::uint64_t> hashes;
    for (const int fps : {60, 30, 144, 0}) {
      Game game = game_of(seed);
      World world;
      game.add_world_objects(world);
      for (const Effect& effect : game.effects) world.play(effect, {.rotation = 20});
      while (world.steps() < 120) {
        world.update(fps > 0 ? 1. / fps : game.below(100) / 1000.);
        ASSERT_EQ(hashes.try_emplace(world.steps(), world.hash()).first->second, world.hash());
      }
    }
  }
}

TEST(Replays, AnInstancePlaysTheSameWhateverIsDoneToOthers) {
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const auto run = [&](bool among_others) {
      Game game = game_of(seed);
      Game others{game.effects, seed + 99};
      World world({.max_particles = 1'000'000});
      for (const Effect& effect : game.effects) world.kill(world.play(effect));
      const Instance own = world.play(game.effects[0], {.keep = true, .seed = 5});
      for (int step = 0; step < 80; ++step) {
        if (seed % 2 == 0 && step % 9 == 0) world.move(own, game.transform());
        if (among_others) others.act(world, false);
        world.step();
      }
      std::vector<float> numbers;
      world.for_each_particle(game.effects[0], [&](const Particle& p) {
        if (p.instance != own) return;
        numbers.insert(numbers.end(),
                       {p.position.x, p.position.y, p.velocity.x, p.size, p.rotation});
      });
      return numbers;
    };
    ASSERT_TRUE(run(true) == run(false)) << "seed " << seed;
  }
}

#ifdef __SSE2__
TEST(Replays, AHostThatFlushesSubnormalsGetsTheSameBits) {
  const auto run = [](std::uint64_t seed) {
    Played fading("burst = 9\nspeed = 100\nspread = 180\ndrag = 0.92\n[gravitation]\n[collisions]");
    return std::pair(fingerprint(seed, 2, {}), fading.step(seed == 1 ? 3000 : 0).world.hash());
  };
  const unsigned usual = _mm_getcsr();
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    _mm_setcsr(usual | 0x8040);  // flush to zero, and take subnormals as zero
    const auto flushed = run(seed);
    _mm_setcsr(usual);
    ASSERT_TRUE(flushed == run(seed)) << "seed " << seed;
  }
}
#endif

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
    const std::vector<std::byte> bytes = save(Played(make(blue)).world);
    const Effect both[] = {make({255, 0, 0, 255}), make(blue)};
    World world;
    EXPECT_EQ(world.restore(bytes, {both, 1}), Restored::unknown_effect);
    ASSERT_EQ(world.restore(bytes, both), Restored::ok);
    EXPECT_EQ(world.counts(both[0], 0).alive, 0U);
    EXPECT_EQ(world.counts(both[1], 0).alive, 10U);
  }
}

}  // namespace
}  // namespace mote::test
