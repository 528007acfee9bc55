// Ranges of layers, hidden instances, and interpolation for a game that steps.

#include <algorithm>
#include <cstring>

#include "support/game.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

void append(std::vector<Quad>& to, const std::vector<Quad>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

TEST(Layers, InstancesThatShareBlocksAreDrawnAsIfEachHadAWorld) {
  for (const std::string extra : {"", "trail = {}", "spin = 99\nsprite = 'star'"}) {
    const Effect effect =
        emitter_of("rate = 200\nlifetime = [0.2, 1]\nspeed = 90\nspread = 180\n" + extra);
    const auto start = [&](World& world, int i) {
      return world.play(effect, {.position = {9.F * static_cast<float>(i), 0},
                                 .seed = i,
                                 .layer = static_cast<float>(i * 3 % 7)});
    };
    World world;
    std::vector<Instance> instances;
    std::vector<std::vector<Quad>> by_layer(7);
    for (int i = 0; i < 7; ++i) {
      instances.push_back(start(world, i));
      World alone;
      start(alone, i);
      alone.advance_to(0.71);
      by_layer[i * 3 % 7] = quads_of(alone);
    }
    world.advance_to(0.71);
    world.set_visible(instances[1], false);  // which is in layer 3
    std::vector<Quad> expected;
    for (const int layer : {1, 2, 4, 5}) append(expected, by_layer[layer]);
    EXPECT_TRUE(same_bytes(quads_of(world, {.min_layer = 1, .max_layer = 5}), expected)) << extra;
    EXPECT_TRUE(same_bytes(quads_of(world, {.min_layer = 6}), by_layer[6])) << extra;
    EXPECT_TRUE(quads_of(world, {.min_layer = 3, .max_layer = 3}).empty());
  }
}

TEST(Layers, RangesThatMeetAddUpToTheWholeList) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Game game{{random_effect(seed), random_effect(seed + 50)}, seed};
    World world;
    world.play(game.effects[0], {.layer = 0.5F, .cosmetic = true});
    for (int round = 0; round < 10; ++round) {
      game.run_frames(world, 20);
      game.act(world);
      std::vector<Quad> parts = quads_of(world, {.max_layer = 0.995F});
      append(parts, quads_of(world, {.min_layer = 0.995F}));
      ASSERT_TRUE(same_bytes(parts, quads_of(world))) << "seed " << seed;
    }
  }
}

TEST(Layers, AnInstancesLayerIsAddedToItsEmittersAndHidingIsNotInTheHash) {
  Played played(emitter_of("burst = 1\nsize = 1\n[[emitter]]\nburst = 1\nsize = 3\nlayer = 2\n"
                           "[[collider]]\ncolor = 'red'"),
                {}, 2);
  const Instance second = played.world.play(played.effect, {.scale = 2});
  const std::uint64_t hash = played.world.hash();
  played.world.set_layer(second, 1);
  std::vector<float> widths;
  for (const Quad& quad : played.quads()) widths.push_back(std::round(quad.width));
  EXPECT_EQ(widths, (std::vector<float>{141, 283, 1, 2, 3, 6}));
  played.world.set_visible(second, false);
  EXPECT_EQ(played.quads().size(), 3U);
  EXPECT_EQ(played.world.hash(), hash);
}

TEST(Interpolation, AGameThatStepsDrawsWhatUpdateWould) {
  const Effect effect = emitter_of("rate = 300\nlifetime = [0.1, 0.4]\nspeed = 200\nspread = 180");
  Played stepped(effect);
  Played updated(effect);
  updated.world.advance_to(29.25 / 60);
  EXPECT_TRUE(
      same_bytes(quads_of(stepped.step(30).world, {.interpolation = 0.25F}), updated.quads()));
  EXPECT_THROW(quads_of(stepped.world, {.interpolation = 1.5F}), std::invalid_argument);
}

TEST(Interpolation, LocalParticlesFollowTheirInstanceWithinTheStep) {
  Played played("burst = 1\nspace = 'local'\nposition = [10, 0]");
  played.step().world.move(played.instance, {{100, 0}, 90});
  const Quad quad = quads_of(played.step().world, {.interpolation = 0.5F}).at(0);
  EXPECT_AT(quad, 50 + 10 * std::sqrt(0.5), 10 * std::sqrt(0.5), 1e-3);
}

}  // namespace
}  // namespace mote::test
