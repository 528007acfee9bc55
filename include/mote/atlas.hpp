// The texture atlas: one texture that holds the sprites and glyphs of all the effects in a world.
#pragma once

#include <cstdint>
#include <span>

#include "mote/types.hpp"

namespace mote {

/// A rectangle of the texture, in pixels, that is stretched over a whole quad. Its edge pixels are
/// repeated in a border one pixel wide, so bilinear sampling never bleeds in from another frame.
struct AtlasFrame {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;

  /// The index in Atlas::mipmaps of the next mip level, which has both sides halved (rounding up)
  /// and the same mean colour. It is -1 for a frame of 1 x 1.
  std::int32_t smaller = -1;
};

/// A non-owning view, from DrawList::atlas(). It is empty if no effect has an image and no mesh was
/// requested.
struct Atlas {
  int width = 0;  ///< Up to 16,384, as is the height.
  int height = 0;
  std::span<const Color> pixels{};  ///< Premultiplied, in tightly packed rows from the top.

  std::span<const AtlasFrame> frames{};   ///< A quad shows frames[figure - Figure::sprite].
  std::span<const AtlasFrame> mipmaps{};  ///< Use these; GPU-made ones would mix the frames.

  /// A hash of the contents: upload the texture again when it changes. 0 for an empty atlas.
  std::uint64_t version = 0;
};

}  // namespace mote
