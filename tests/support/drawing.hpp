// Draws quads and makes images for the rasteriser's tests.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>
#include <vector>

#include "effect/effect_data.hpp"
#include "render/atlas/atlas_builder.hpp"
#include "render/cpu/rasteriser.hpp"

namespace mote::test {

using render::AtlasBuilder;
using render::Rasteriser;

inline constexpr double kPi = std::numbers::pi;
inline constexpr int kWidth = 150;  // not a whole number of tiles or cells
inline constexpr int kHeight = 70;
inline constexpr Color kClear{0, 0, 0, 0};

inline std::vector<Color> draw(const std::vector<Quad>& quads, Color background = {},
                               Blend blend = Blend::over, const Atlas& atlas = {}) {
  Rasteriser rasteriser({kWidth, kHeight}, background, 1, {});
  const Batch batch{0, quads.size(), blend};
  rasteriser.draw(quads, {&batch, 1}, atlas, Rasteriser::Result::picture);
  return {rasteriser.picture().pixels.begin(), rasteriser.picture().pixels.end()};
}

/// The largest difference in 8-bit levels, over all pixels and channels.
inline int largest_difference(const std::vector<Color>& a, const std::vector<Color>& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    largest = std::max({largest, std::abs(a[i].r - b[i].r), std::abs(a[i].g - b[i].g),
                        std::abs(a[i].b - b[i].b), std::abs(a[i].a - b[i].a)});
  }
  return largest;
}

struct Brightness {
  double total = 0, x = 0, y = 0;
};

/// The sum of a picture's red channel, in fully lit pixels, and its centroid.
inline Brightness measure_brightness(const std::vector<Color>& pixels) {
  Brightness brightness;
  for (int i = 0; i < kWidth * kHeight; ++i) {
    const std::div_t at = std::div(i, kWidth);
    brightness.total += pixels[i].r;
    brightness.x += pixels[i].r * (at.rem + 0.5);
    brightness.y += pixels[i].r * (at.quot + 0.5);
  }
  return {brightness.total / 255, brightness.x / brightness.total, brightness.y / brightness.total};
}

/// The brightness of a quad drawn in white, and its centroid. Adding several copies recovers the
/// precision that 8 bits would lose.
inline Brightness quad_brightness(Quad quad, int copies = 1, const Atlas& atlas = {}) {
  quad.color = {255, 255, 255, 0};
  Brightness brightness =
      measure_brightness(draw(std::vector<Quad>(copies, quad), {}, Blend::over, atlas));
  brightness.total /= copies;
  return brightness;
}

/// Seeded random numbers.
struct TestRng {
  float operator()(float low, float high) {
    return std::uniform_real_distribution(low, high)(engine);
  }
  std::uint16_t rotation() { return static_cast<std::uint16_t>(engine()); }
  Color premultiplied() {
    const auto alpha = static_cast<std::uint8_t>(engine());
    const auto level = [&] { return static_cast<std::uint8_t>(engine() % (alpha + 1U)); };
    return {level(), level(), level(), alpha};
  }

  std::mt19937 engine{1};
};

template <class Paint>
Image generate_image(int width, int height, Paint paint) {
  Image image{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.pixels.push_back(paint(x, y));
  }
  return image;
}

inline Image solid_image(int width, int height, Color color) {
  return generate_image(width, height, [&](int, int) { return color; });
}

inline Image noise_image(int width, int height, TestRng& rng) {
  return generate_image(width, height, [&](int, int) { return rng.premultiplied(); });
}

inline AtlasBuilder make_atlas(const std::vector<Image>& images, bool with_figures = false) {
  const std::vector<SharedImage> shared(images.begin(), images.end());
  AtlasBuilder builder;
  EXPECT_TRUE(builder.add(std::vector<render::ImageList>{shared}, with_figures));
  return builder;
}

inline Figure sprite(int frame) {
  return static_cast<Figure>(static_cast<int>(Figure::sprite) + frame);
}

inline double radians(std::uint16_t rotation) { return rotation * 2 * kPi / 65536; }

}  // namespace mote::test
