// Pictures with every kind of quad: on any machine, on any background, and with cells skipped.

#include <gtest/gtest.h>

#include <algorithm>

#include "support/drawing.hpp"

namespace mote::test {
namespace {

AtlasBuilder some_frames() {
  TestRng rng;
  return make_atlas({noise_image(32, 32, rng), noise_image(5, 19, rng), noise_image(1, 1, rng)});
}

std::vector<Quad> mixed_quads(std::size_t count, TestRng& rng) {
  constexpr std::array kFigures{Figure::circle, Figure::square, Figure::glow, Figure::streak};
  std::vector<Quad> quads;
  for (int i = 0; quads.size() < count; ++i) {
    Quad quad{rng(-9, kWidth + 9),
              rng(-9, kHeight + 9),
              rng(0, 10) * rng(0, 10),
              rng(0, 6) * rng(0, 6),
              rng.premultiplied(),
              rng.rotation(),
              i % 8 < 4 ? kFigures[i % 8] : sprite(i % 8 - 4)};
    for (int k = 0; i % 8 == 7 && k < 6; ++k) {
      quad = {quad.x + rng(-9, 9),
              quad.y + rng(-9, 9),
              rng(0, 6),
              0,
              rng.premultiplied(),
              rng.rotation(),
              k < 5 ? Figure::ribbon : Figure::ribbon_end};
      if (k < 5) quads.push_back(quad);
    }
    quads.push_back(quad);
  }
  return quads;
}

/// `picture` composited over a grey level.
std::vector<Color> over(std::vector<Color> picture, int level) {
  for (Color& pixel : picture) {
    const auto add = [&](int brightness) {
      return static_cast<std::uint8_t>(std::min(brightness + level * (255 - pixel.a) / 255, 255));
    };
    pixel = {add(pixel.r), add(pixel.g), add(pixel.b)};
  }
  return picture;
}

TEST(MixedQuads, HasTheSameBytesOnEveryInstructionSetAndThreadCount) {
  const AtlasBuilder atlas = some_frames();
  TestRng rng;
  // In the short lists every quad is visible. The long one is binned in several jobs.
  for (const std::size_t count : {150, 150, 150, 9000}) {
    const std::vector<Quad> quads = mixed_quads(count, rng);
    const std::array batches{Batch{0, count - 60, Blend::over},
                             Batch{count - 60, 20, Blend::multiply},
                             Batch{count - 40, 20, Blend::screen},
                             Batch{count - 20, quads.size() - count + 20, Blend::over}};
    const auto picture = [&](Simd simd, int threads) {
      ThreadPool pool(threads);
      Rasteriser rasteriser({kWidth, kHeight, 0.9F, {3, 2}}, kClear, 1, {&pool, simd});
      rasteriser.draw(quads, batches, atlas.view(), Rasteriser::Result::picture);
      return std::vector(rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end());
    };
    const std::vector<Color> expected = picture(Simd::scalar, 1);
    for (const Simd simd : {Simd::sse4, Simd::avx2, Simd::avx512}) {
      for (const int threads : {1, 2, 5}) {
        EXPECT_TRUE(picture(simd, threads) == expected) << simd_name(simd) << ", " << threads;
      }
    }
  }
}

TEST(Transparency, OverBlackIsThePictureOnBlackInEveryBlend) {
  const AtlasBuilder atlas = some_frames();
  TestRng rng;
  std::vector<Quad> quads = mixed_quads(300, rng);
  for (std::size_t i = 0; i < quads.size(); i += 3) quads[i].color.a = 0;
  const std::array batches{Batch{0, 100, Blend::over}, Batch{100, 100, Blend::screen},
                           Batch{200, quads.size() - 200, Blend::multiply}};
  const auto picture = [&](Color background) {
    Rasteriser rasteriser({kWidth, kHeight}, background, 1, {});
    rasteriser.draw(quads, batches, atlas.view(), Rasteriser::Result::picture);
    return std::vector(rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end());
  };
  EXPECT_TRUE(over(picture(kClear), 0) == picture({}));
}

TEST(Transparency, OverWhiteIsThePictureOnWhite) {
  const AtlasBuilder atlas = some_frames();
  const AtlasBuilder white = make_atlas({solid_image(4, 4, kWhite)});
  TestRng rng;
  const auto difference = [](const std::vector<Quad>& quads, Blend blend,
                             const AtlasBuilder& frames) {
    return largest_difference(over(draw(quads, kClear, blend, frames.view()), 255),
                              draw(quads, kWhite, blend, frames.view()));
  };
  std::vector<Quad> quads = mixed_quads(200, rng);
  EXPECT_LE(difference(quads, Blend::screen, atlas), 1);

  std::vector<Quad> grey = quads;
  for (Quad& quad : grey) quad.color.g = quad.color.b = quad.color.r;
  EXPECT_LE(difference(grey, Blend::multiply, white), 1);

  for (std::size_t i = 150; i < quads.size(); ++i) quads[i].color.a = 0;
  EXPECT_LE(difference(quads, Blend::over, atlas), 1);
}

TEST(Transparency, KeepsAlphaAndAdditiveColourApart) {
  const auto on_clear = [](Color color, Blend blend) {
    return draw({{5, 5, 8, 8, color, 0, Figure::square}}, kClear, blend)[5 * kWidth + 5];
  };
  EXPECT_EQ(on_clear({128, 128, 128, 128}, Blend::over), (Color{128, 128, 128, 128}));
  EXPECT_EQ(on_clear({200, 90, 0, 0}, Blend::over), (Color{200, 90, 0, 0}));
  EXPECT_EQ(on_clear({30, 60, 90, 255}, Blend::multiply), (Color{0, 0, 0, 195}));
  EXPECT_EQ(on_clear({30, 60, 90, 255}, Blend::screen), (Color{30, 60, 90, 30}));
}

// A square's coverage is the product of two ramps, each as wide as a pixel is along that axis.
TEST(LongQuads, LoseNoPixelToTheCellsThatAreSkipped) {
  TestRng rng;
  for (int i = 0; i < 200; ++i) {
    Quad quad{rng(-20, kWidth + 20),
              rng(-20, kHeight + 20),
              rng(12, 400),
              rng(1.5F, 5),
              kWhite,
              i % 4 == 0 ? static_cast<std::uint16_t>(i * 4096 + i - 100) : rng.rotation(),
              Figure::square};
    if (i % 3 == 0) std::swap(quad.width, quad.height);
    const double cos = std::cos(radians(quad.rotation));
    const double sin = std::sin(radians(quad.rotation));
    const auto ramp = [&](double offset, double side) {
      return std::clamp(0.5 + (side / 2 - std::abs(offset)) / (std::abs(cos) + std::abs(sin)), 0.,
                        1.);
    };
    const std::vector<Color> pixels = draw({quad});
    for (int at = 0; at < kWidth * kHeight; ++at) {
      const std::div_t pixel = std::div(at, kWidth);
      const Pair d{pixel.rem + 0.5 - quad.x, pixel.quot + 0.5 - quad.y};
      ASSERT_NEAR(
          pixels[at].r,
          255 * ramp(d.x * cos + d.y * sin, quad.width) * ramp(d.y * cos - d.x * sin, quad.height),
          0.55)
          << i;
    }
  }
}

}  // namespace
}  // namespace mote::test
