#include "render/atlas/atlas_builder.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "render/atlas/figure_sheet.hpp"
#include "render/atlas/rect_packer.hpp"

namespace mote::render {
namespace {

constexpr int kBorder = 1;
constexpr std::size_t kMaxFrames = 0x10000 - static_cast<std::size_t>(Figure::sprite);

std::size_t pixel_index(int x, int y, int width) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
         static_cast<std::size_t>(x);
}

std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32);
}

std::uint64_t hash_image(const Image& image) {
  std::uint64_t hash = hash_combine(1, static_cast<std::uint64_t>(image.width) << 32);
  for (const Color& pixel : image.pixels) {
    std::uint32_t word = 0;
    std::memcpy(&word, &pixel, sizeof word);
    hash = hash_combine(hash + 1, word);
  }
  return hash;
}

/// A list of images in which equal ones appear once.
struct UniqueImages {
  /// Returns the index in `images` of this image or of an equal one.
  std::size_t add(const Image& image, std::uint64_t hash) {
    const auto [entry, inserted] = by_hash.try_emplace(hash, images.size());
    if (!inserted) {
      const Image& known = *images[entry->second];
      if (known.width == image.width && known.pixels == image.pixels) return entry->second;
    }
    images.push_back(&image);
    return images.size() - 1;
  }

  std::vector<const Image*> images;
  std::map<std::uint64_t, std::size_t> by_hash;
};

int half_size(int side) { return (side + 1) / 2; }

/// A colour in 8.8 fixed point, so that rounding errors do not build up along a mip chain.
using WideColor = std::array<std::uint16_t, 4>;

WideColor widen(const WideColor& color) { return color; }
WideColor widen(Color color) {
  const auto wide = [](std::uint8_t level) { return static_cast<std::uint16_t>(level << 8); };
  return {wide(color.r), wide(color.g), wide(color.b), wide(color.a)};
}

/// Calls visit(pixel, weight) for the pixels of a row of length `side` that pixel `index` of the
/// halved row covers. The weights add up to `side`.
template <class Take>
void for_each_source_pixel(int index, int side, Take visit) {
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

/// Returns a frame for each image, followed by their mipmaps. They have sizes and links, but no
/// positions yet.
std::vector<AtlasFrame> make_mip_chains(std::span<const Image* const> images) {
  const auto sized = [](int width, int height) {
    // A side that is clamped here is still too long to be packed.
    const auto side = [](int length) {
      return static_cast<std::uint16_t>(std::min(length, limits::kImageSide));
    };
    return AtlasFrame{.width = side(width), .height = side(height)};
  };
  std::vector<AtlasFrame> frames;
  for (const Image* image : images) frames.push_back(sized(image->width, image->height));
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (frames[i].width == 1 && frames[i].height == 1) continue;
    frames[i].smaller = static_cast<std::int32_t>(frames.size() - images.size());
    frames.push_back(sized(half_size(frames[i].width), half_size(frames[i].height)));
  }
  return frames;
}

/// Assigns the frames' positions, and returns a transparent texture large enough for them.
Image pack_frames(std::span<AtlasFrame> frames) {
  std::vector<RectSize> sizes;
  sizes.reserve(frames.size());
  for (const AtlasFrame& frame : frames) {
    sizes.push_back({frame.width + 2 * kBorder, frame.height + 2 * kBorder});
  }
  const auto packed = pack_rects(sizes, limits::kImageSide - kSpareAtlasRows);
  if (!packed) {
    throw std::length_error("the images do not fit one atlas of 16384 x 16384 pixels");
  }
  for (std::size_t i = 0; i < frames.size(); ++i) {
    frames[i].x = static_cast<std::uint16_t>(packed->positions[i].x + kBorder);
    frames[i].y = static_cast<std::uint16_t>(packed->positions[i].y + kBorder);
  }
  Image texture{packed->sheet.width, packed->sheet.height + kSpareAtlasRows};
  texture.pixels.assign(pixel_index(0, texture.height, texture.width), Color{0, 0, 0, 0});
  return texture;
}

}  // namespace

void AtlasBuilder::build(std::span<const Image* const> images, bool with_figures) {
  if (images.size() > kMaxFrames) throw std::length_error("an atlas holds at most 65520 frames");
  AtlasBuilder built;
  with_figures = with_figures || has_figures();
  if (!images.empty() || with_figures) {
    const Image clear{1, 1, {Color{0, 0, 0, 0}}};
    UniqueImages unique;
    std::vector<std::size_t> unique_indices;
    for (const Image* source : images) {
      const Image& image = source->pixels.empty() ? clear : *source;
      const std::uint64_t hash = hash_image(image);
      unique_indices.push_back(unique.add(image, hash));
      built.version_ = hash_combine(built.version_, hash) | 1;
    }

    std::vector<AtlasFrame> frames = make_mip_chains(unique.images);
    if (with_figures) frames.push_back({.width = kSheetSide, .height = kSheetSide});
    built.texture_ = pack_frames(frames);
    if (with_figures) {
      const Image sheet = figure_sheet();
      built.figures_ = frames.back();
      frames.pop_back();
      blit_with_border(sheet.pixels, built.figures_, built.texture_);
      built.version_ = hash_combine(built.version_, kSheetSide) | 1;
    }
    const std::size_t count = unique.images.size();
    built.mipmaps_.assign(frames.begin() + static_cast<std::ptrdiff_t>(count), frames.end());
    for (std::size_t i = 0; i < count; ++i) {
      blit_mip_chain(*unique.images[i], frames[i], built.mipmaps_, built.texture_);
    }
    for (const std::size_t i : unique_indices) built.frames_.push_back(frames[i]);
  }
  *this = std::move(built);
}

Atlas AtlasBuilder::view() const {
  return {texture_.width, texture_.height, texture_.pixels, frames_, mipmaps_, version_};
}

}  // namespace mote::render
