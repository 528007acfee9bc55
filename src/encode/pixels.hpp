// Bounding boxes and alpha conversion for frames that are about to be encoded.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "effect/image/bounding_box.hpp"
#include "effect/image/pixels.hpp"
#include "mote/output.hpp"

namespace mote::encode {

/// No format can store an empty frame, so the top left pixel is stored instead.
inline PixelBox or_one_pixel(PixelBox box) { return is_empty(box) ? PixelBox{0, 0, 1, 1} : box; }

/// Extends a box left and up to the nearest multiples of `step`.
inline PixelBox align_origin(PixelBox box, int step) {
  const int dx = box.x % step;
  const int dy = box.y % step;
  return {box.x - dx, box.y - dy, box.width + dx, box.height + dy};
}

inline constexpr Color kClear{0, 0, 0, 0};

inline Picture as_picture(const Image& image) { return {image.width, image.height, image.pixels}; }
inline PixelBox full_box(const Picture& picture) { return {0, 0, picture.width, picture.height}; }
inline std::span<const Color> pixel_row(const Picture& picture, int y) {
  const auto width = static_cast<std::size_t>(picture.width);
  return picture.pixels.subspan(static_cast<std::size_t>(y) * width, width);
}

/// The bounding box of all pixels other than kClear. Additive light with zero alpha counts as
/// content.
PixelBox content_box(const Picture& picture);

/// The bounding box of the pixels that differ between two pictures of the same size.
PixelBox difference_box(const Picture& a, const Picture& b);

/// Converts premultiplied pixels to the given alpha mode.
void convert_alpha(Image& image, Alpha alpha);

/// Edge bleeding for a straight-alpha image: each clear pixel takes the colour of its visible
/// neighbours, so that filtering that ignores alpha leaves no dark fringe.
void bleed_edges(Image& image);

/// Rounds each channel to about so many evenly spaced levels, which compress better. The
/// background, 0 and 255 stay exact.
class Posterizer {
 public:
  Posterizer(int levels, Color background);

  /// The result is valid until the next call.
  Picture reduce(const Picture& picture);

 private:
  std::array<std::array<std::uint8_t, 256>, 4> tables_{};
  std::vector<Color> pixels_;
};

}  // namespace mote::encode
