// What is done to pixels on their way into a file.
#pragma once

#include "effect/image/pixels.hpp"
#include "mote/output.hpp"

namespace mote {

/// A rectangle of pixels, up to but without its right and bottom.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] bool empty() const { return right <= left || bottom <= top; }
  /// No format holds an empty frame, so the top left pixel stands in for one.
  [[nodiscard]] Area or_one_pixel() const { return empty() ? Area{0, 0, 1, 1} : *this; }
};

inline constexpr Color kClear{0, 0, 0, 0};

inline Picture view_of(const Image& image) { return {image.width, image.height, image.pixels}; }
inline Area whole(const Picture& picture) { return {0, 0, picture.width, picture.height}; }
inline std::span<const Color> row_of(const Picture& picture, int y) {
  const auto width = static_cast<std::size_t>(picture.width);
  return picture.pixels.subspan(static_cast<std::size_t>(y) * width, width);
}

/// The least area that holds both.
Area united(Area a, Area b);

/// The least area that holds every pixel but those that are kClear. Light with no alpha counts.
Area content_of(const Picture& picture);

/// The least area that holds every pixel in which two pictures of one size differ.
Area difference(const Picture& a, const Picture& b);

/// Reuses the storage of `result`.
void crop(const Picture& picture, Area area, Image& result);

/// From premultiplied pixels to those that a file with this kind of alpha stores.
void convert(Image& image, Alpha alpha);

/// Gives each clear pixel of a straight image the colour of its visible neighbours. Whatever
/// filters the image without regard to alpha then mixes no black into the edges.
void bleed(Image& image);

}  // namespace mote
