// Helpers for the procedural textures. They use only exactly rounded arithmetic.
// A texture spans -1 to 1, with y down. Angles are in turns, clockwise from the right.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "effect/image/pixels.hpp"
#include "effect/image/textures.hpp"

namespace mote::painting {

/// The size of a pixel, where a texture spans -1 to 1.
inline constexpr float kPixel = 2.0F / kTextureSide;

/// Nothing is painted beyond this radius, which leaves the outermost pixels clear.
inline constexpr float kMaxRadius = 1 - kPixel;

inline float saturate(float value) { return std::min(std::max(value, 0.0F), 1.0F); }

/// Smoothstep from 0 at `from` to 1 at `to`, which may be the lower of the two.
inline float smoothstep(float from, float to, float value) {
  const float t = saturate((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

inline float pixel_center(int pixel) { return (static_cast<float>(pixel) + 0.5F) * kPixel - 1; }

/// Premultiplied, from values in 0..1.
inline Color grey(float light, float alpha) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>((static_cast<int>(value * 510) + 1) / 2);
  };
  const std::uint8_t level = byte(light * alpha);
  return {level, level, level, byte(alpha)};
}

inline float length(float x, float y) { return std::sqrt(x * x + y * y); }

inline float square(float value) { return value * value; }

inline float fraction_of(float value) { return value - std::floor(value); }

inline float blend(float from, float to, float share) { return from + (to - from) * share; }

/// Close to a Gaussian: 1 at 0, and about 1/e at `width`.
inline float bell(float distance, float width) {
  const float t = distance / width;
  float value = saturate(1 - t * t / 8);
  for (int i = 0; i < 3; ++i) value *= value;
  return value;
}

/// The screen blend of two values, which never exceeds 1.
inline float screen(float a, float b) { return a + b - a * b; }

/// The minimum, with its crease rounded off where the values are within `radius` of each other.
inline float smooth_min(float a, float b, float radius) {
  return std::min(a, b) - square(saturate(1 - std::abs(a - b) / radius)) * radius / 4;
}

/// The antialiased coverage of a pixel at a signed distance from an edge, negative inside.
inline float coverage(float distance) { return smoothstep(kPixel, -kPixel, distance); }

/// The sine, to about 0.001. It is several times as fast as portable_cos_sin().
inline float wave(float turns) {
  const float t = 1 - 2 * fraction_of(turns);
  const float parabola = 4 * t * (1 - std::abs(t));
  return parabola * (0.775F + 0.225F * std::abs(parabola));
}

inline Vec2 polar(float turns, float radius = 1) {
  return {radius * wave(turns + 0.25F), radius * wave(turns)};
}

inline Vec2 rotated(Vec2 point, float turns) {
  const Vec2 axis = polar(turns);
  return {point.x * axis.x - point.y * axis.y, point.x * axis.y + point.y * axis.x};
}

/// The angle of a vector other than zero, from -0.5 to 0.5, to about 0.0003.
inline float turns_of(float x, float y) {
  const float t = std::min(std::abs(x), std::abs(y)) / std::max(std::abs(x), std::abs(y));
  float turns = t * (0.125F + (1 - t) * (0.0389F + 0.0106F * t));
  if (std::abs(y) > std::abs(x)) turns = 0.25F - turns;
  if (x < 0) turns = 0.5F - turns;
  return y < 0 ? -turns : turns;
}

/// Random numbers by index. Having no state, they cannot depend on the order of evaluation.
class Randoms {
 public:
  explicit Randoms(std::size_t seed, int item = 0)
      : key_(mix(mix(static_cast<std::uint32_t>(seed) + kGolden) +
                 static_cast<std::uint32_t>(item))) {}

  [[nodiscard]] float operator()(std::uint32_t index, float low = 0, float high = 1) const {
    return blend(low, high, random_unit(key_, static_cast<RandomStream>(128 + index)));
  }

 private:
  std::uint32_t key_;
};

/// Gradient noise (Perlin, "Improving Noise", 2002), from about -1 to 1. It has `columns` by `rows`
/// cells across a texture, and repeats beyond it.
class Noise {
 public:
  Noise(std::size_t seed, int columns, int rows);

  [[nodiscard]] float operator()(float x, float y) const;

 private:
  int columns_;
  int rows_;
  Vec2 offset_;                  ///< Keeps the lattices of octaves apart.
  std::vector<Vec2> gradients_;  ///< With the first row and column repeated at the end.
};

/// A line with round ends, whose radius changes by less than its length.
class Stroke {
 public:
  Stroke(Vec2 from, Vec2 to, float from_radius, float to_radius);

  /// Negative inside.
  [[nodiscard]] float distance(float x, float y) const {
    const float along = (x - from_.x) * axis_.x + (y - from_.y) * axis_.y;
    const float across = std::abs((y - from_.y) * axis_.x - (x - from_.x) * axis_.y);
    const float nearest = std::min(std::max(along + across * skew_, 0.0F), length_);
    return length(along - nearest, across) - (radius_ + taper_ * nearest);
  }

 private:
  Vec2 from_;
  float length_;
  Vec2 axis_;
  float radius_;
  float taper_;  ///< The gain in radius per unit of length.
  float skew_;   ///< The tangent of the angle between a side and the axis.
};

/// The signed distance to the nearest of the strokes.
float distance_to(std::span<const Stroke> strokes, float x, float y);

/// The signed distance to a simple polygon, negative inside.
float distance_to(std::span<const Vec2> corners, float x, float y);

/// A density for each pixel, built up from soft discs.
class Density {
 public:
  [[nodiscard]] float at(int x, int y) const { return values_[index(x, y)]; }

  void add_billow(float x, float y, float radius, float weight);

 private:
  static std::size_t index(int x, int y) {
    return static_cast<std::size_t>(y) * kTextureSide + static_cast<std::size_t>(x);
  }

  std::vector<float> values_ = std::vector<float>(index(0, kTextureSide));
};

/// The pixel that holds a coordinate, or the nearest one.
inline int pixel_at(float at) {
  return std::clamp(static_cast<int>((at + 1) / kPixel), 0, kTextureSide - 1);
}

/// A pixel with straight alpha. Both values are clamped to 0..1 when it is painted.
struct Shade {
  float light = 1;
  float alpha = 0;
};

inline Shade white(float alpha) { return {1, alpha}; }

/// Calls `shader(x, y)` for the centre of each pixel, but for clear margins of this many pixels.
template <class Shader>
Image paint(const Shader& shader, int side_margin = 1, int top_margin = 1) {
  Image image = make_blank_image(kTextureSide, kTextureSide);
  for (int y = top_margin; y < kTextureSide - top_margin; ++y) {
    for (int x = side_margin; x < kTextureSide - side_margin; ++x) {
      const Shade shade = shader(pixel_center(x), pixel_center(y));
      image.pixels[pixel_index(image, x, y)] = grey(saturate(shade.light), saturate(shade.alpha));
    }
  }
  return image;
}

}  // namespace mote::painting
