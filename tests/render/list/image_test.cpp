// Labels and sprites in the draw list.

#include <algorithm>
#include <numbers>
#include <set>

#include "effect/shared_effect.hpp"
#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

TEST(Labels, StandBesideTheirParticlesAndGoWithThem) {
  Played played(R"(lifetime = 1
    size = 20
    particle = [{ position = [0, 90] }, { position = [5, 7], velocity = [60, 0], label = "Io" }])");
  const std::vector<Quad> before = played.quads();
  ASSERT_EQ(before.size(), 6U);  // two particles, two shadows and two letters
  EXPECT_GE(before[4].figure, Figure::sprite);
  EXPECT_AT(before[4], 21, 7, 2);
  EXPECT_GT(before[5].x, before[4].x);
  EXPECT_EQ(before[3].color, (Color{0, 0, 0, 255}));
  EXPECT_EQ(before[5].color, (Color{255, 255, 255, 255}));
  played.world.advance_to(0.505);
  EXPECT_AT(played.quads().at(3), before[3].x + 30.3, before[3].y, 1e-3);
  EXPECT_TRUE(played.step(60).quads().empty());
}

/// An emitter with a sprite of frames that are 4 px wide and of these heights.
Played flipbook(const std::string& keys, const std::vector<int>& heights) {
  EffectData data = data_of(emitter_of(keys));
  data.emitters[0].sprite->image_count = static_cast<std::uint32_t>(heights.size());
  data.images.clear();
  for (const int height : heights) {
    data.images.emplace_back(
        Image{4, height, std::vector<Color>(4 * static_cast<std::size_t>(height))});
  }
  return Played(make_effect(data));
}

int frame_of(const Quad& quad) {
  return static_cast<int>(quad.figure) - static_cast<int>(Figure::sprite);
}

TEST(Flipbooks, OneTiedToLifeShowsEachFrameForAnEqualTime) {
  Played played = flipbook("burst = 1\nlifetime = 0.6\nsprite.play = 'life'", {4, 4, 4, 4, 4, 4});
  for (int step = 0; step < 36; ++step, played.step()) {
    ASSERT_EQ(frame_of(played.quads().at(0)), step / 6) << "step " << step;
    ASSERT_EQ(played.first().frame, step / 6);
  }
}

TEST(Flipbooks, ALoopRunsAtItsOwnRateAndEachFrameHasItsOwnAspect) {
  Played played = flipbook("burst = 1\nsize = 8\nsprite = { play = 'loop', fps = 12 }", {4, 2, 12});
  for (int step = 0; step < 600; ++step, played.step()) {
    const Quad quad = played.quads().at(0);
    ASSERT_EQ(frame_of(quad), step / 5 % 3) << "step " << step;
    ASSERT_EQ(quad.height, (std::array{8, 4, 24})[step / 5 % 3]);
  }
}

TEST(Flipbooks, RandomFramesAreEvenlySpreadAndKept) {
  Played played = flipbook("burst = 4000\nsprite.play = 'random'", {4, 4, 4, 4});
  const std::vector<Quad> before = played.quads();
  const std::vector<Quad> after = played.step(9).quads();
  std::array<int, 4> counts{};
  for (std::size_t i = 0; i < before.size(); ++i) {
    ASSERT_EQ(before[i].figure, after[i].figure);
    ++counts.at(frame_of(before[i]));
  }
  for (const int count : counts) EXPECT_NEAR(count, 1000, 110);
}

TEST(Sprites, ThoseOfThreeEffectsShareOneAtlasAndOneBatch) {
  World world;
  world.play(emitter_of("burst = 5\nsprite = 'dot'\nblend = 'add'"));
  world.play(emitter_of("burst = 500\nsprite = 'smoke'"));
  world.play(emitter_of("burst = 5\nsprite = 'spark'\nblend = 'add'"));
  DrawList list;
  list.collect(world);
  std::set<int> frames;
  for (const Quad& quad : list.quads()) frames.insert(frame_of(quad));
  EXPECT_EQ(list.batches().size(), 1U);
  EXPECT_EQ(frames.size(), 18U);
  EXPECT_EQ(list.atlas().frames.size(), 18U);
  EXPECT_EQ(*frames.rbegin(), 17);
}

}  // namespace
}  // namespace mote::test
