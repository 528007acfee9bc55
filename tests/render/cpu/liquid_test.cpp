// The surface of a liquid, in the rasteriser.

#include "support/drawing.hpp"

namespace mote::test {
namespace {

std::vector<Color> draw_liquid(const std::vector<Quad>& drops, Execution execution = {}) {
  Rasteriser rasteriser({kWidth, kHeight}, kClear, 1, execution);
  const Batch batch{0, drops.size()};
  const Material material = Material::liquid;
  rasteriser.draw(drops, {&batch, 1}, {}, Rasteriser::Result::picture, {&material, 1});
  return {rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end()};
}

Quad drop(float x, float y, float size, Color color = {0, 0, 128, 128}) {
  return {x, y, size, size, color, 0, Figure::circle};
}

TEST(Liquid, ALoneDropCoversItsCircleWhereverItLiesOnTheTiles) {
  for (const float size : {6.F, 20.F, 60.F}) {
    for (const float x : {40.F, 64.3F}) {
      double area = 0;
      for (const Color pixel : draw_liquid({drop(x, 33, size)})) area += pixel.a / 128.;
      EXPECT_NEAR(area / (kPi * size * size / 4), 1, 0.04) << size;
    }
  }
}

TEST(Liquid, DropsMergeIntoOneEvenBodyWithALitEdge) {
  std::vector<Quad> drops;
  for (float y = 23; y < 50; y += 6) {
    for (float x = 33; x < 120; x += 6) drops.push_back(drop(x, y, 8));
  }
  const std::vector<Color> picture = draw_liquid(drops);
  const auto at = [&](int x, int y) { return picture[y * kWidth + x]; };
  // Circles would leave gaps between them, and be darker where they overlap.
  for (int y = 30; y < 40; ++y) {
    for (int x = 41; x < 109; ++x) {
      ASSERT_EQ(largest_difference({at(x, y)}, {drops[0].color}), 0) << x << ", " << y;
    }
  }
  EXPECT_EQ(at(70, 16).a, 0);
  EXPECT_GT(at(70, 49).r, 0);
  EXPECT_GT(at(70, 20).r, 2 * at(70, 49).r);  // the light comes from above
}

TEST(Liquid, HasTheSameBytesOnEveryInstructionSetAndThreadCount) {
  TestRng rng;
  ThreadPool pool(3);
  for (const int count : {40, 6000}) {
    std::vector<Quad> drops;
    drops.reserve(count);
    for (int i = 0; i < count; ++i) {
      drops.push_back(drop(rng(-9, 159), rng(-9, 79), rng(0, 4) * rng(0, 4), rng.premultiplied()));
    }
    const std::vector<Color> expected = draw_liquid(drops, {nullptr, Simd::scalar});
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
      EXPECT_EQ(largest_difference(draw_liquid(drops, {&pool, simd}), expected), 0);
    }
  }
}

}  // namespace
}  // namespace mote::test
