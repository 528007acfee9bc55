// Reduces the frames of an animation to 256 colours each.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "encode/color_table.hpp"
#include "mote/film.hpp"

namespace mote {

struct IndexedPicture {
  std::vector<Color> palette;
  std::vector<std::uint8_t> indices;  ///< One for each pixel.
};

/// Judged from a sample of the pixels.
Color commonest_color(const Picture& picture);

/// A picture of at most 256 colours is kept exactly. In any other, so are its commonest colour and
/// that of the first picture, so that a background never flickers. The rest is dithered in a fixed
/// pattern, which does not crawl from frame to frame as diffused error does. Alpha is ignored.
class Quantiser {
 public:
  Quantiser() = default;
  /// Keeps that background, not the first picture's. One with an alpha of 0 becomes entry 0, which
  /// is then that of all such pixels and no others.
  explicit Quantiser(Color background) : background_(background) {}

  /// Reuses the storage of `result`.
  void reduce(const Picture& picture, IndexedPicture& result);

 private:
  ColorTable table_;  // first each colour's count, then how to draw it
  std::optional<Color> background_;
};

}  // namespace mote
