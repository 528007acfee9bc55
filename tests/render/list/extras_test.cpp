// Links, labels and sprites in the draw list.

#include <algorithm>
#include <numbers>
#include <set>

#include "effect/shared_effect.hpp"
#include "mote/film.hpp"
#include "support/played.hpp"

namespace mote::test {
namespace {

std::vector<Quad> only(std::vector<Quad> quads, Figure figure) {
  std::erase_if(quads, [&](const Quad& quad) { return quad.figure != figure; });
  return quads;
}

TEST(LinkLines, JoinTheirEndsBeneathTheParticlesAndFade) {
  Played played(effect_of(R"(links = { distance = 100, width = 2, color = "#ff000080", fade = true }
    [[emitter]]
    particle = [{ position = [0, 0] }, { position = [30, 40] }, { position = [300, 0] }])"));
  const std::vector<Quad> quads = played.quads();
  ASSERT_EQ(quads.size(), 4U);
  EXPECT_AT(quads[0], 15, 20, 1e-5);
  EXPECT_EQ(quads[0].figure, Figure::square);
  EXPECT_EQ(quads[0].width, 50);
  EXPECT_EQ(quads[0].height, 2);
  EXPECT_NEAR(quads[0].rotation % 32768, std::atan2(4, 3) / std::numbers::pi * 32768, 1);
  EXPECT_EQ(quads[0].color, (Color{64, 0, 0, 64}));
}

TEST(LinkLines, AreThoseOfTheParticlesAsDrawnBetweenSteps) {
  Played played(effect_of(R"(links.distance = 25
    [[emitter]]
    shape = { type = "rect", size = [900, 900] }
    rate = 9000
    lifetime = [0.1, 1]
    speed = 300
    spread = 180)"));
  played.world.advance_to(0.905);
  std::vector<Quad> dots = only(played.quads(), Figure::circle);
  std::erase_if(dots, [](const Quad& quad) { return quad.width == 0; });
  std::size_t pairs = 0;
  for (std::size_t a = 0; a < dots.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Vec2 d{dots[a].x - dots[b].x, dots[a].y - dots[b].y};
      pairs += d.x * d.x + d.y * d.y < 625 ? 1 : 0;
    }
  }
  EXPECT_GT(pairs, 10'000U);
  EXPECT_EQ(only(played.quads(), Figure::square).size(), pairs);
}

TEST(LinkLines, FadeWithTheirFainterEnd) {
  Played played(effect_of(R"([links]
    [[emitter]]
    burst = 1
    [[emitter]]
    position = [9, 0]
    burst = 1
    lifetime = 1
    alpha_over_life = [1, 0])"));
  EXPECT_EQ(played.step(48).quads().at(0).color, (Color{51, 51, 51, 51}));
}

TEST(LinkLines, NeverJoinTwoInstances) {
  const Effect effect =
      effect_of("[links]\n[[emitter]]\nburst = 3\nshape = { type = 'ring', radius = 9 }");
  World world;
  world.play(effect);
  world.play(effect);
  EXPECT_EQ(only(quads_of(world), Figure::square).size(), 6U);
}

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

TEST(ImageShapes, BirthsCoverTheOpaquePixelsEvenlyAndTakeTheirColours) {
  EffectData data = data_of(emitter_of("burst = 3000\nposition = [100, 0]"));
  data.emitters[0].shape = {.type = ShapeType::image, .scale = 10, .colors = true};
  data.emitters[0].shape.stencil = {
      2, 2, {{255, 0, 0, 255}, {0, 0, 0, 0}, {9, 9, 9, 127}, {0, 0, 200, 200}}};
  double red = 0;
  double x = 0;
  for (const Particle& p : Played(make_effect(data)).particles()) {
    const double corner = p.r == 1 ? -5 : 5;
    ASSERT_TRUE(is_at(p.position, 100 + corner, corner, 5));
    ASSERT_EQ(p.r + p.b, 1);
    red += p.r;
    x += std::abs(p.position.x - 100);
  }
  EXPECT_NEAR(red, 1500, 110);
  EXPECT_NEAR(x / 3000, 5, 0.2);
}

}  // namespace
}  // namespace mote::test
