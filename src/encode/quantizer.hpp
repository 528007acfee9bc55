// Colour quantization of animation frames to 256 colours each.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "encode/color_table.hpp"
#include "mote/film.hpp"

namespace mote::encode {

inline constexpr std::size_t kPaletteSize = 256;

struct IndexedPicture {
  std::vector<Color> palette;
  std::vector<std::uint8_t> indices;  ///< One for each pixel.
};

/// The most frequent colour, estimated from a sample of the pixels.
Color dominant_color(const Picture& picture);

/// A picture with at most 256 colours is kept exactly. Otherwise its dominant colour and that of
/// the first picture are exact, so that the background never flickers. The rest uses ordered
/// dithering, which does not crawl between frames as error diffusion does. Alpha is ignored.
class Quantizer {
 public:
  Quantizer() = default;
  /// Uses this background instead of the first picture's dominant colour. If its alpha is 0,
  /// palette entry 0 is reserved for the pixels with zero alpha. `max_colors` is from 4 to 256.
  explicit Quantizer(Color background, std::size_t max_colors = kPaletteSize)
      : background_(background), max_colors_(max_colors) {}

  /// Reuses the storage of `result`.
  void reduce(const Picture& picture, IndexedPicture& result);

 private:
  ColorTable table_;  // holds each colour's count, and later its dither mix
  std::optional<Color> background_;
  std::size_t max_colors_ = kPaletteSize;
};

}  // namespace mote::encode
