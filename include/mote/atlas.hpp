// One texture that holds the sprites and glyphs of all the effects in a world.
#pragma once

#include <cstdint>
#include <span>

#include "mote/types.hpp"

namespace mote {

/// A rectangle of the texture, in pixels, that is stretched over the whole of a quad. Its outermost
/// pixels are repeated once around it, so bilinear sampling within it meets no other frame.
struct AtlasFrame {
  std::uint16_t x = 0;
  std::uint16_t y = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;

  /// The place in Atlas::mipmaps of the same picture with both sides halved, rounding up, and the
  /// same mean colour. It is -1 for a frame of 1 x 1.
  std::int32_t smaller = -1;
};

/// A view, from DrawList::atlas(). It is empty if no effect has an image and no mesh was asked for.
struct Atlas {
  int width = 0;  ///< Up to 16,384, as is the height.
  int height = 0;
  std::span<const Color> pixels{};  ///< Premultiplied, in rows from the top with no gaps.

  std::span<const AtlasFrame> frames{};   ///< A quad shows frames[figure - Figure::sprite].
  std::span<const AtlasFrame> mipmaps{};  ///< Use these: the GPU's own would mix the frames.

  /// A hash of the contents: upload the texture again when it changes. 0 for an empty atlas.
  std::uint64_t version = 0;
};

}  // namespace mote
