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

/// A rectangle of the texture, in pixels.
struct AtlasRegion {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// What must be uploaded to bring a texture from an earlier version to the present one.
struct AtlasChange {
  std::uint64_t since = 0;
  AtlasRegion region{};
};

/// A non-owning view, from DrawList::atlas(). It is empty if no effect has an image and no mesh was
/// requested.
struct Atlas {
  int width = 0;  ///< Up to 16,384, as is the height.
  int height = 0;
  std::span<const Color> pixels{};  ///< Premultiplied, in tightly packed rows from the top.

  std::span<const AtlasFrame> frames{};   ///< A quad shows frames[figure - Figure::sprite].
  std::span<const AtlasFrame> mipmaps{};  ///< Use these; GPU-made ones would mix the frames.

  /// A hash of the contents: update the texture when it changes. 0 for an empty atlas.
  std::uint64_t version = 0;

  /// One for each recent version from which the size has not changed.
  std::span<const AtlasChange> changes{};

  /// The pixels to upload into a texture that holds an earlier version. It may be empty. If it is
  /// the whole atlas, its size may have changed too.
  [[nodiscard]] AtlasRegion changed_since(std::uint64_t earlier) const {
    for (const AtlasChange& change : changes) {
      if (change.since == earlier) return change.region;
    }
    return earlier == version ? AtlasRegion{} : AtlasRegion{0, 0, width, height};
  }
};

}  // namespace mote
