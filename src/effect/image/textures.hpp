// The built-in textures: greyscale, premultiplied, and bit-identical on every machine.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "effect/image/shared_image.hpp"

namespace mote {

inline constexpr int kTextureSide = 128;

struct BuiltInTexture {
  std::string_view name;
  std::size_t frames;
  std::span<const SharedImage> (*images)();  ///< Its frames, which are drawn on first use.
  bool tileable = false;  ///< Opaque noise that repeats in x and y, with uniform grey levels.
};

/// The first is the default.
std::span<const BuiltInTexture> built_in_textures();

/// Returns null if there is none with this name. An empty name selects the default.
const BuiltInTexture* find_texture(std::string_view name);

}  // namespace mote
