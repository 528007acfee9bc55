// Draws quads and makes images for the rasteriser's tests.
#pragma once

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

/// In levels, over all pixels and channels.
inline int largest_difference(const std::vector<Color>& a, const std::vector<Color>& b) {
  int largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    largest = std::max({largest, std::abs(a[i].r - b[i].r), std::abs(a[i].g - b[i].g),
                        std::abs(a[i].b - b[i].b), std::abs(a[i].a - b[i].a)});
  }
  return largest;
}

struct Light {
  double total = 0, x = 0, y = 0;
};

/// The red light of a picture, in full pixels, and its centroid.
inline Light light_in(const std::vector<Color>& pixels) {
  Light light;
  for (int i = 0; i < kWidth * kHeight; ++i) {
    const std::div_t at = std::div(i, kWidth);
    light.total += pixels[i].r;
    light.x += pixels[i].r * (at.rem + 0.5);
    light.y += pixels[i].r * (at.quot + 0.5);
  }
  return {light.total / 255, light.x / light.total, light.y / light.total};
}

/// The light of a quad, in white pixels, and its centroid. Copies add up what a byte would lose.
inline Light light_of(Quad quad, int copies = 1, const Atlas& atlas = {}) {
  quad.color = {255, 255, 255, 0};
  Light light = light_in(draw(std::vector<Quad>(copies, quad), {}, Blend::over, atlas));
  light.total /= copies;
  return light;
}

/// Seeded random numbers.
struct Dice {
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
Image image_of(int width, int height, Paint paint) {
  Image image{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) image.pixels.push_back(paint(x, y));
  }
  return image;
}

inline Image plain(int width, int height, Color color) {
  return image_of(width, height, [&](int, int) { return color; });
}

inline Image noise(int width, int height, Dice& dice) {
  return image_of(width, height, [&](int, int) { return dice.premultiplied(); });
}

inline AtlasBuilder packed(const std::vector<Image>& images) {
  std::vector<const Image*> pointers;
  pointers.reserve(images.size());
  for (const Image& image : images) pointers.push_back(&image);
  AtlasBuilder builder;
  builder.build(pointers);
  return builder;
}

inline Figure sprite(int frame) {
  return static_cast<Figure>(static_cast<int>(Figure::sprite) + frame);
}

inline double radians(std::uint16_t rotation) { return rotation * 2 * kPi / 65536; }

}  // namespace mote::test
