// Sprites against reference filters in doubles, and the stability of their brightness.

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "support/drawing.hpp"

namespace mote::test {
namespace {

constexpr std::array kChannels{&Color::r, &Color::g, &Color::b, &Color::a};

std::vector<Color> draw_on_clear(const Quad& quad, const AtlasBuilder& atlas) {
  return draw({quad}, kClear, Blend::over, atlas.view());
}

double bilinear(const Image& image, std::uint8_t Color::*channel, double u, double v) {
  const auto at = [&](double x, double y) -> double {
    const int column = std::clamp(static_cast<int>(x), 0, image.width - 1);
    const int row = std::clamp(static_cast<int>(y), 0, image.height - 1);
    return image.pixels[row * image.width + column].*channel;
  };
  const double x = std::floor(u - 0.5);
  const double y = std::floor(v - 0.5);
  return std::lerp(std::lerp(at(x, y), at(x + 1, y), u - 0.5 - x),
                   std::lerp(at(x, y + 1), at(x + 1, y + 1), u - 0.5 - x), v - 0.5 - y);
}

/// White, with opacity (1 - q^2)^3 at the fraction q of the radius.
Image soft_dot(int side) {
  return generate_image(side, side, [&](int x, int y) {
    const double q = std::hypot(2 * x + 1 - side, 2 * y + 1 - side) / side;
    const auto level =
        static_cast<std::uint8_t>(std::lround(255 * std::pow(std::max(1 - q * q, 0.), 3)));
    return Color{level, level, level, level};
  });
}

double mean_red(const Image& image) {
  double sum = 0;
  for (const Color& pixel : image.pixels) sum += pixel.r / 255.0;
  return sum / image.width / image.height;
}

TEST(Sprite, ReproducesItsTexelsOnThePixelGridAtEveryQuarterTurn) {
  TestRng rng;
  const Image image = noise_image(22, 14, rng);
  const AtlasBuilder atlas = make_atlas({noise_image(9, 9, rng), image});
  for (int quarter = 0; quarter < 4; ++quarter) {
    std::vector<Color> expected(std::size_t{kWidth} * kHeight, kClear);
    for (int i = 0; i < 22 * 14; ++i) {
      int x = i % 22 - 11;
      int y = i / 22 - 7;
      for (int turn = 0; turn < quarter; ++turn) y = std::exchange(x, -1 - y);
      expected[(30 + y) * kWidth + 60 + x] = image.pixels[i];
    }
    const auto rotation = static_cast<std::uint16_t>(quarter * 16384);
    EXPECT_TRUE(draw_on_clear({60, 30, 22, 14, kWhite, rotation, sprite(1)}, atlas) == expected);
  }
}

TEST(Sprite, IsUpsideDownWithANegativeHeight) {
  TestRng rng;
  const Image image = noise_image(32, 16, rng);
  const Image flipped =
      generate_image(32, 16, [&](int x, int y) { return image.pixels[(15 - y) * 32 + x]; });
  const AtlasBuilder atlas = make_atlas({image, flipped});
  for (const float height : {1.F, 2.4F, 7.F, 16.F, 150.F}) {
    const std::uint16_t rotation = rng.rotation();
    const auto drawn = [&](float signed_height, int frame) {
      return draw_on_clear({60, 30, 2 * height, signed_height, kWhite, rotation, sprite(frame)},
                           atlas);
    };
    EXPECT_LE(largest_difference(drawn(-height, 0), drawn(height, 1)), 2) << height;
  }
}

TEST(Sprite, ReproducesEvenTwoTexelsByTwo) {
  TestRng rng;
  const Image image = noise_image(2, 2, rng);
  const std::vector<Color> pixels =
      draw_on_clear({1, 1, 2, 2, kWhite, 0, Figure::sprite}, make_atlas({image}));
  EXPECT_EQ((std::vector{pixels[0], pixels[1], pixels[kWidth], pixels[kWidth + 1]}), image.pixels);
}

TEST(Sprite, IsBilinearAndTintedWhenEnlargedAndRotated) {
  TestRng rng;
  const Image image = noise_image(7, 11, rng);
  const AtlasBuilder atlas = make_atlas({image});
  for (int i = 0; i < 30; ++i) {
    const Quad quad{rng(0, kWidth),      rng(0, kHeight), rng(7, 140),   rng(11, 60),
                    rng.premultiplied(), rng.rotation(),  Figure::sprite};
    const double cos = std::cos(radians(quad.rotation));
    const double sin = std::sin(radians(quad.rotation));
    const std::vector<Color> pixels = draw_on_clear(quad, atlas);
    for (int at = 0; at < kWidth * kHeight; ++at) {
      const std::div_t pixel = std::div(at, kWidth);
      const Pair d{pixel.rem + 0.5 - quad.x, pixel.quot + 0.5 - quad.y};
      const Pair local{d.x * cos + d.y * sin, d.y * cos - d.x * sin};
      const double outside =
          std::max(std::abs(local.x) - quad.width / 2, std::abs(local.y) - quad.height / 2);
      if (std::abs(outside) < 0.71) continue;
      for (const auto channel : kChannels) {
        const double texel = bilinear(image, channel, (local.x / quad.width + 0.5) * 7,
                                      (local.y / quad.height + 0.5) * 11);
        // Texel coordinates are rounded to 1/256 in x and in y, and the result to a byte.
        ASSERT_NEAR(pixels[at].*channel, outside > 0 ? 0 : texel * quad.color.*channel / 255, 1.5);
      }
    }
  }
}

TEST(Sprite, ASolidOneIsASquareWithTheSameSmoothEdgeInEveryBlend) {
  const AtlasBuilder atlas = make_atlas({solid_image(16, 16, kWhite)});
  TestRng rng;
  for (int i = 0; i < 90; ++i) {
    Quad quad{rng(50, 80),         rng(20, 40),    rng(3, 60),    rng(0.2F, 30),
              rng.premultiplied(), rng.rotation(), Figure::square};
    if (i % 2 == 0) quad.color.a = 0;
    const auto blend = static_cast<Blend>(i % 3);
    const std::vector<Color> square = draw({quad}, {90, 140, 40}, blend);
    quad.figure = Figure::sprite;
    const std::vector<Color> pixels = draw({quad}, {90, 140, 40}, blend, atlas.view());
    ASSERT_LE(largest_difference(pixels, square), 1) << i;
  }
}

TEST(Sprite, ShowsNothingOfItsNeighboursAtAnySize) {
  const Color green{0, 255, 0};
  const AtlasBuilder atlas = make_atlas({solid_image(13, 10, green), solid_image(10, 10, {255}),
                                         solid_image(9, 10, green), solid_image(3, 3, green)});
  TestRng rng;
  for (const float size : {33.F, 10.F, 7.F, 4.7F, 2.F, 0.7F}) {
    for (int i = 0; i < 8; ++i) {
      const Quad quad{rng(60, 70), rng(30, 35), size, size, kWhite, rng.rotation(), sprite(1)};
      for (const Color pixel : draw_on_clear(quad, atlas)) {
        ASSERT_EQ(pixel, (Color{pixel.a, 0, 0, pixel.a})) << size;
      }
    }
  }
}

TEST(Sprite, HasNoDarkFringeAndFadesToNothing) {
  const AtlasBuilder atlas = make_atlas({soft_dot(16)});
  for (const float size : {50.F, 16.F, 5.F}) {
    const auto picture = [&](Color tint, Color background) {
      return draw({{64.3F, 31.6F, size, size, tint, 999, Figure::sprite}}, background, Blend::over,
                  atlas.view());
    };
    EXPECT_TRUE(picture({128, 128, 128, 128}, kWhite) == draw({}, kWhite));
    EXPECT_TRUE(picture(kClear, {9, 99, 199}) == draw({}, {9, 99, 199}));
  }
}

// As for a glyph, which is drawn at a quarter of the size of its image.
TEST(Sprite, AQuarterSizeOneIsAsSharpAsExactCoverage) {
  const Image stroke =
      generate_image(20, 36, [](int x, int) { return x / 4 == 2 ? kWhite : kClear; });
  const AtlasBuilder atlas = make_atlas({stroke});
  for (const float shift : {0.F, 0.25F, 0.5F, 0.9F}) {
    const std::vector<Color> pixels =
        draw_on_clear({20.5F + shift, 20.5F, 5, 9, kWhite, 0, Figure::sprite}, atlas);
    const Color* row = &pixels[20 * std::size_t{kWidth}];
    EXPECT_EQ(row[19].a + row[22].a, 0);
    EXPECT_NEAR(row[20].a, 255 * (1 - shift), 1);
    EXPECT_NEAR(row[21].a, 255 * shift, 1);
  }
}

TEST(Sprite, KeepsItsBrightnessAsItMovesRotatesAndShrinksBelowAPixel) {
  const Image lines =
      generate_image(45, 37, [](int x, int) { return x % 4 == 0 ? kWhite : kClear; });
  TestRng rng;
  for (const Image& image : {soft_dot(64), soft_dot(37), lines}) {
    const AtlasBuilder atlas = make_atlas({image});
    for (int step = 0; step < 400; ++step) {
      const auto size = static_cast<float>(40 * std::pow(0.988, step));  // down to 0.3
      const double brightness = mean_red(image) * size * size;
      const std::uint16_t rotation = step % 2 == 0 ? 0 : rng.rotation();
      const Quad quad{rng(63, 65), rng(31, 33), size, size, kWhite, rotation, Figure::sprite};
      const int copies = std::max(1, static_cast<int>(0.9 / brightness));
      ASSERT_NEAR(quad_brightness(quad, copies, atlas.view()).total / brightness, 1,
                  rotation == 0 ? 0.02 : 0.05)
          << image.width << " at " << size << ", turned " << rotation;
    }
  }
}

TEST(Sprite, DoesNotPopFromOneMipmapToTheNext) {
  TestRng rng;
  const AtlasBuilder atlas = make_atlas({noise_image(32, 27, rng)});
  std::vector<Color> before;
  for (int step = 0; step < 8000; ++step) {
    const auto size = static_cast<float>(34 * std::pow(0.9995, step));  // down to 0.6
    const std::vector<Color> pixels =
        draw_on_clear({64.3F, 31.8F, size, size, kWhite, 3000, Figure::sprite}, atlas);
    // Two edges move by up to 0.009 px, which is 2.3 levels each, and bytes are rounded.
    ASSERT_LE(largest_difference(pixels, step > 0 ? before : pixels), 6) << size;
    before = pixels;
  }
}

TEST(Sprite, HugeOnesFillThePictureAndInvalidOnesDrawNothing) {
  const AtlasBuilder atlas = make_atlas({solid_image(5, 3, kWhite)});
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(draw_on_clear({0, 0, 1e9F, 1e9F, kWhite, 99, Figure::sprite}, atlas) ==
              draw({}, kWhite));
  for (const Quad& quad :
       {Quad{9, 9, 9, 9, kWhite, 0, sprite(1)}, Quad{9, 9, 9, 9, kWhite, 0, sprite(65'519)},
        Quad{9, 9, 9, 9, kWhite, 0, sprite(-1)}, Quad{nan, 9, 9, 9, kWhite, 0, Figure::sprite},
        Quad{9, 9, 9, nan, kWhite, 0, Figure::sprite}, Quad{9, 9, 0, 9, kWhite, 0, Figure::sprite},
        Quad{9, 9, 2e-6F, 1e14F, kWhite, 77, Figure::sprite}}) {
    EXPECT_TRUE(draw_on_clear(quad, atlas) == draw({}, kClear));
  }
  EXPECT_TRUE(draw({{9, 9, 9, 9, kWhite, 0, Figure::sprite}}) == draw({}));
}

}  // namespace
}  // namespace mote::test
