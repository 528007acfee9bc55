// Links in the draw list.

#include <algorithm>
#include <numbers>
#include <set>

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

}  // namespace
}  // namespace mote::test
