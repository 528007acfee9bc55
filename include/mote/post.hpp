// Post-processing: what is done to a finished picture of particles, but not to its background.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "mote/types.hpp"

namespace mote {

/// How light beyond 1 is brought into range.
enum class Tonemap : std::uint8_t {
  none,     ///< Each channel is clipped.
  neutral,  ///< Colours up to 0.8 stay. Brighter ones keep their hue, and pale toward white.
  reinhard,
  aces,
};

/// The steps apply in the order of the members. The defaults do nothing. The limits are those of
/// the keys of [post] in a scene file.
struct Post {
  static constexpr std::size_t kMaxPaletteSize = 256;

  float bloom_strength = 0;      ///< The glow has this many times the light above the threshold.
  float bloom_threshold = 0.8F;  ///< Of a pixel's brightest channel.
  float bloom_radius = 32;       ///< In the world.
  Tonemap tonemap = Tonemap::none;

  /// Unless it is 0, a pixel is opaque if its alpha or its light reaches this, and otherwise clear.
  /// The members below need that.
  float alpha_cutoff = 0;
  float dither = 0;  ///< From 0 to 1: an ordered dither of the cut-off and of the palette.
  std::array<Color, kMaxPaletteSize> palette{};
  std::size_t palette_size = 0;    ///< The colours in use. With 0, pixels keep their own.
  std::optional<Color> outline{};  ///< For the clear pixels beside opaque ones.
};

}  // namespace mote
