#include "render/atlas/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace mote::render {
namespace {

std::size_t pixel_index(int x, int y, int width) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
         static_cast<std::size_t>(x);
}

/// A colour in 8.8 fixed point, so that rounding errors do not build up along a mip chain.
using WideColor = std::array<std::uint16_t, 4>;

WideColor widen(const WideColor& color) { return color; }
WideColor widen(Color color) {
  const auto wide = [](std::uint8_t level) { return static_cast<std::uint16_t>(level << 8); };
  return {wide(color.r), wide(color.g), wide(color.b), wide(color.a)};
}

/// Calls visit(pixel, weight) for the pixels of a row of length `side` that pixel `index` of the
/// halved row covers. The weights add up to `side`.
template <class Visit>
void for_each_source_pixel(int index, int side, Visit visit) {
  const int half = half_size(side);
  const int begin = index * side;
  const int end = begin + side;
  for (int i = begin / half; i * half < end; ++i) {
    visit(i, std::min(end, (i + 1) * half) - std::max(begin, i * half));
  }
}

/// Halves an image with a box filter: each pixel of the result is the mean of the area it covers.
template <class Pixel>
std::vector<WideColor> downsample(const std::vector<Pixel>& pixels, int width, int height) {
  const std::int64_t total_weight = std::int64_t{width} * height;
  std::vector<WideColor> halved(pixel_index(0, half_size(height), half_size(width)));
  WideColor* to = halved.data();
  for (int y = 0; y < half_size(height); ++y) {
    for (int x = 0; x < half_size(width); ++x, ++to) {
      std::array<std::int64_t, 4> sum{};
      for_each_source_pixel(y, height, [&](int row, std::int64_t row_weight) {
        for_each_source_pixel(x, width, [&](int column, std::int64_t column_weight) {
          const WideColor color = widen(pixels[pixel_index(column, row, width)]);
          for (std::size_t c = 0; c < 4; ++c) sum[c] += color[c] * row_weight * column_weight;
        });
      });
      for (std::size_t c = 0; c < 4; ++c) {
        (*to)[c] = static_cast<std::uint16_t>((sum[c] + total_weight / 2) / total_weight);
      }
    }
  }
  return halved;
}

/// Rounds with error diffusion, so that a faint halo keeps its brightness. No colour channel is
/// rounded up past its alpha.
std::vector<Color> round_to_bytes(const std::vector<WideColor>& pixels) {
  std::vector<Color> rounded;
  rounded.reserve(pixels.size());
  std::array<std::int64_t, 4> error{};
  for (const WideColor& pixel : pixels) {
    const auto byte = [&](std::size_t c, std::int64_t max_level) {
      const std::int64_t exact = pixel[c];
      const std::int64_t level =
          std::min({(exact + error[c] + 128) >> 8, (exact + 255) >> 8, max_level});
      error[c] += exact - (level << 8);
      return static_cast<std::uint8_t>(level);
    };
    const std::uint8_t alpha = byte(3, 255);
    const auto channel = [&](std::size_t c) { return byte(c, pixel[c] <= pixel[3] ? alpha : 255); };
    rounded.push_back({channel(0), channel(1), channel(2), alpha});
  }
  return rounded;
}

}  // namespace

void blit_with_border(const std::vector<Color>& pixels, const AtlasFrame& frame, Image& texture) {
  for (int y = -kBorder; y < frame.height + kBorder; ++y) {
    const Color* from = &pixels[pixel_index(0, std::clamp(y, 0, frame.height - 1), frame.width)];
    Color* to = &texture.pixels[pixel_index(frame.x - kBorder, frame.y + y, texture.width)];
    to = std::fill_n(to, kBorder, from[0]);
    to = std::copy_n(from, frame.width, to);
    std::fill_n(to, kBorder, from[frame.width - 1]);
  }
}

void blit_mip_chain(const Image& image, AtlasFrame frame, std::span<const AtlasFrame> mipmaps,
                    Image& texture) {
  blit_with_border(image.pixels, frame, texture);
  std::vector<WideColor> level;
  while (frame.smaller >= 0) {
    level = level.empty() ? downsample(image.pixels, frame.width, frame.height)
                          : downsample(level, frame.width, frame.height);
    frame = mipmaps[static_cast<std::size_t>(frame.smaller)];
    blit_with_border(round_to_bytes(level), frame, texture);
  }
}

}  // namespace mote::render
