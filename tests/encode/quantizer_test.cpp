#include "encode/quantizer.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "encode/decoders.hpp"

namespace mote::test {
namespace {

using encode::IndexedPicture;
using encode::Quantizer;

Bitmap reduced(const Bitmap& bitmap, Quantizer& quantizer) {
  IndexedPicture indexed;
  quantizer.reduce(bitmap.picture(), indexed);
  EXPECT_LE(indexed.palette.size(), 256U);
  Bitmap result(bitmap.width, bitmap.height);
  for (std::size_t i = 0; i < result.pixels.size(); ++i) {
    result.pixels[i] = indexed.palette.at(indexed.indices.at(i));
  }
  return result;
}

/// Six overlapping lights of different hues.
Bitmap glows(Color background) {
  constexpr Color kHues[] = {{255, 60, 10},  {20, 255, 90},  {40, 90, 255},
                             {255, 230, 30}, {230, 40, 255}, {30, 230, 255}};
  Bitmap bitmap(400, 280, background);
  for (int n = 0; n < 6; ++n) {
    const int centre_x = 100 + 100 * (n % 3);
    const int centre_y = n < 3 ? 90 : 190;
    for (int y = 0; y < bitmap.height; ++y) {
      for (int x = 0; x < bitmap.width; ++x) {
        const double q = std::min(1.0, std::hypot(x - centre_x, y - centre_y) / 85);
        const double light = std::pow(1 - q * q, 3);
        for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
          std::uint8_t& value = bitmap.at(x, y).*channel;
          value = static_cast<std::uint8_t>(std::min(255.0, value + light * kHues[n].*channel));
        }
      }
    }
  }
  return bitmap;
}

/// The root mean square difference of the averages over squares of that side.
double error(const Bitmap& a, const Bitmap& b, int side) {
  double squares = 0;
  int count = 0;
  for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
    for (int y = 0; y < a.height; y += side) {
      for (int x = 0; x < a.width; x += side, ++count) {
        int sum = 0;
        for (int i = 0; i < side * side; ++i) {
          sum +=
              a.at(x + i % side, y + i / side).*channel - b.at(x + i % side, y + i / side).*channel;
        }
        squares += std::pow(static_cast<double>(sum) / (side * side), 2);
      }
    }
  }
  return std::sqrt(squares / count);
}

RC_GTEST_PROP(Quantizer, KeepsUpTo256ColoursHoweverAlike, (unsigned seed)) {
  std::mt19937 random(seed);
  Quantizer quantizer;
  for (const unsigned from : {0U, 2U, 248U}) {
    const auto level = [&](unsigned count) {
      return static_cast<std::uint8_t>(from + random() % count);
    };
    Bitmap bitmap(*rc::gen::inRange(1, 100), 40);
    for (Color& pixel : bitmap.pixels) pixel = {level(8), level(8), level(4)};
    RC_ASSERT(reduced(bitmap, quantizer) == bitmap);
  }
}

TEST(Quantizer, GlowsStayCloseAndShowNoBands) {
  const Bitmap original = glows({});
  Quantizer quantizer;
  const Bitmap result = reduced(original, quantizer);
  EXPECT_LT(error(original, result, 1), 255 / 50.0);   // 34 dB
  EXPECT_LT(error(original, result, 4), 255 / 150.0);  // from a little way off, 43.5 dB
}

TEST(Quantizer, BackgroundStaysExactWhenItIsNoLongerTheCommonest) {
  constexpr Color kBackground{11, 13, 29};
  constexpr Color kCloud{90, 91, 92};
  Bitmap bitmap = glows(kBackground);
  Quantizer quantizer;
  const Bitmap first = reduced(bitmap, quantizer);
  for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
    if (bitmap.pixels[i] != kBackground) continue;
    ASSERT_EQ(first.pixels[i], kBackground);
    if (i > 0) bitmap.pixels[i] = kCloud;
  }
  const Bitmap second = reduced(bitmap, quantizer);
  EXPECT_EQ(second.at(0, 0), kBackground);
  EXPECT_EQ(second.at(1, 0), kCloud);
}

TEST(Quantizer, NoiseOfEveryColourBeatsAFixedPaletteAndKeepsItsBackground) {
  constexpr Color kBackground{11, 13, 29};
  std::mt19937 random(1);
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  Bitmap bitmap(640, 480, kBackground);
  std::generate(bitmap.pixels.begin() + 6400, bitmap.pixels.end(), [&] {
    return Color{byte(), byte(), byte()};
  });
  Quantizer quantizer;
  const Bitmap result = reduced(bitmap, quantizer);
  EXPECT_EQ(result.at(0, 0), kBackground);
  EXPECT_LT(error(bitmap, result, 1), 51 / std::sqrt(6));  // that of six dithered levels a channel
}

TEST(Quantizer, OneBrightSparkKeepsItsColour) {
  constexpr Color kSpark{255, 255, 255};
  Bitmap bitmap = glows({});
  bitmap.at(3, 3) = kSpark;
  Quantizer quantizer;
  EXPECT_LE(channel_gap(reduced(bitmap, quantizer).at(3, 3), kSpark), 16);
}

}  // namespace
}  // namespace mote::test
