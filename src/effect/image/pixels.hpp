// Creating, converting and copying images.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "effect/image/image.hpp"

namespace mote {

struct PixelBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

/// Called with an image's size, after orientation and before its pixels are allocated. May throw.
using SizeCheck = std::function<void(int width, int height)>;

/// Formats a size for messages: "640 x 480".
inline std::string format_size(int width, int height) {
  return std::to_string(width) + " x " + std::to_string(height);
}

inline std::size_t pixel_index(const Image& image, int x, int y) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) +
         static_cast<std::size_t>(x);
}

inline Image make_blank_image(int width, int height) {
  Image image{width, height};
  image.pixels.assign(pixel_index(image, 0, height), Color{0, 0, 0, 0});
  return image;
}

inline Color premultiplied(Color color) {
  const auto times_alpha = [&](int channel) {
    return static_cast<std::uint8_t>((channel * color.a + 127) / 255);
  };
  return {times_alpha(color.r), times_alpha(color.g), times_alpha(color.b), color.a};
}

/// Converts to straight alpha. Alpha is first raised to the brightest channel, so that additive
/// light is not lost.
inline Color unpremultiplied(Color pixel) {
  const std::uint8_t alpha = std::max({pixel.r, pixel.g, pixel.b, pixel.a});
  if (alpha == 0) return pixel;
  const auto divided = [&](int value) {
    return static_cast<std::uint8_t>((value * 255 + alpha / 2) / alpha);
  };
  return {divided(pixel.r), divided(pixel.g), divided(pixel.b), alpha};
}

/// Premultiplied.
constexpr Color white_at(std::uint8_t alpha) { return {alpha, alpha, alpha, alpha}; }

/// Whether any pixel is at least half opaque.
inline bool has_opaque_pixel(const Image& image) {
  return std::any_of(image.pixels.begin(), image.pixels.end(),
                     [](Color pixel) { return pixel.a >= 128; });
}

/// The image must fit.
inline void paste(const Image& image, int left, int top, Image& target) {
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(image.pixels.data() + pixel_index(image, 0, y), image.width,
                target.pixels.data() + pixel_index(target, left, top + y));
  }
}

/// Copies part of an Image or a Picture, which must contain the box. The result reuses the memory
/// of `storage`.
template <class Source>
Image cropped(const Source& source, PixelBox box, Image storage = {}) {
  storage.width = box.width;
  storage.height = box.height;
  storage.pixels.resize(pixel_index(storage, 0, box.height));
  for (int y = 0; y < box.height; ++y) {
    std::copy_n(source.pixels.data() + std::ptrdiff_t{box.y + y} * source.width + box.x, box.width,
                storage.pixels.data() + pixel_index(storage, 0, y));
  }
  return storage;
}

}  // namespace mote
