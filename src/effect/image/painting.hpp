// Helpers for the procedural textures. They use only exactly rounded arithmetic.
#pragma once

#include <algorithm>
#include <cstdint>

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

}  // namespace mote::painting
