#include "render/atlas/atlas_builder.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

#include "base/rect_packer.hpp"
#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "render/atlas/figure_sheet.hpp"

namespace mote {
namespace {

constexpr int kBorder = 1;
constexpr std::size_t kMostFrames = 0x10000 - static_cast<std::size_t>(Figure::sprite);

std::size_t offset_of(int x, int y, int width) {
  return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) +
         static_cast<std::size_t>(x);
}

std::uint64_t absorb(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ (hash >> 32);
}

std::uint64_t hash_of(const Image& image) {
  std::uint64_t hash = absorb(1, static_cast<std::uint64_t>(image.width) << 32);
  for (const Color& pixel : image.pixels) {
    std::uint32_t word = 0;
    std::memcpy(&word, &pixel, sizeof word);
    hash = absorb(hash + 1, word);
  }
  return hash;
}

/// The images without their repeats.
struct Originals {
  /// Returns the place of the image, or of its like, in `images`.
  std::size_t add(const Image& image, std::uint64_t hash) {
    const auto [entry, fresh] = by_hash.try_emplace(hash, images.size());
    if (!fresh) {
      const Image& known = *images[entry->second];
      if (known.width == image.width && known.pixels == image.pixels) return entry->second;
    }
    images.push_back(&image);
    return images.size() - 1;
  }

  std::vector<const Image*> images;
  std::map<std::uint64_t, std::size_t> by_hash;
};

int half_of(int side) { return (side + 1) / 2; }

/// A colour in 1/256 of a level, so that rounding does not build up along a chain of mipmaps.
using FineColor = std::array<std::uint16_t, 4>;

FineColor fine(const FineColor& color) { return color; }
FineColor fine(Color color) {
  const auto wide = [](std::uint8_t level) { return static_cast<std::uint16_t>(level << 8); };
  return {wide(color.r), wide(color.g), wide(color.b), wide(color.a)};
}

/// Calls take(pixel, share) for the pixels of a row of `side` that lie under pixel `index` of the
/// halved row. The shares add up to `side`.
template <class Take>
void for_each_under(int index, int side, Take take) {
  const int half = half_of(side);
  const int begin = index * side;
  const int end = begin + side;
  for (int i = begin / half; i * half < end; ++i) {
    take(i, std::min(end, (i + 1) * half) - std::max(begin, i * half));
  }
}

/// Each pixel of the result is the mean of the area that it covers.
template <class Pixel>
std::vector<FineColor> halve(const std::vector<Pixel>& pixels, int width, int height) {
  const std::int64_t whole = std::int64_t{width} * height;
  std::vector<FineColor> halved(offset_of(0, half_of(height), half_of(width)));
  FineColor* to = halved.data();
  for (int y = 0; y < half_of(height); ++y) {
    for (int x = 0; x < half_of(width); ++x, ++to) {
      std::array<std::int64_t, 4> sum{};
      for_each_under(y, height, [&](int row, std::int64_t down) {
        for_each_under(x, width, [&](int column, std::int64_t across) {
          const FineColor color = fine(pixels[offset_of(column, row, width)]);
          for (std::size_t c = 0; c < 4; ++c) sum[c] += color[c] * down * across;
        });
      });
      for (std::size_t c = 0; c < 4; ++c) {
        (*to)[c] = static_cast<std::uint16_t>((sum[c] + whole / 2) / whole);
      }
    }
  }
  return halved;
}

/// What one pixel loses by rounding goes to the next, so that a faint halo keeps its light. No
/// colour is rounded up past its alpha.
std::vector<Color> round_to_bytes(const std::vector<FineColor>& pixels) {
  std::vector<Color> rounded;
  rounded.reserve(pixels.size());
  std::array<std::int64_t, 4> owed{};
  for (const FineColor& pixel : pixels) {
    const auto byte = [&](std::size_t c, std::int64_t most) {
      const std::int64_t exact = pixel[c];
      const std::int64_t level = std::min({(exact + owed[c] + 128) >> 8, (exact + 255) >> 8, most});
      owed[c] += exact - (level << 8);
      return static_cast<std::uint8_t>(level);
    };
    const std::uint8_t alpha = byte(3, 255);
    const auto light = [&](std::size_t c) { return byte(c, pixel[c] <= pixel[3] ? alpha : 255); };
    rounded.push_back({light(0), light(1), light(2), alpha});
  }
  return rounded;
}

void paste(const std::vector<Color>& pixels, const AtlasFrame& frame, Image& texture) {
  for (int y = -kBorder; y < frame.height + kBorder; ++y) {
    const Color* from = &pixels[offset_of(0, std::clamp(y, 0, frame.height - 1), frame.width)];
    Color* to = &texture.pixels[offset_of(frame.x - kBorder, frame.y + y, texture.width)];
    to = std::fill_n(to, kBorder, from[0]);
    to = std::copy_n(from, frame.width, to);
    std::fill_n(to, kBorder, from[frame.width - 1]);
  }
}

void paste_chain(const Image& image, AtlasFrame frame, std::span<const AtlasFrame> mipmaps,
                 Image& texture) {
  paste(image.pixels, frame, texture);
  std::vector<FineColor> level;
  while (frame.smaller >= 0) {
    level = level.empty() ? halve(image.pixels, frame.width, frame.height)
                          : halve(level, frame.width, frame.height);
    frame = mipmaps[static_cast<std::size_t>(frame.smaller)];
    paste(round_to_bytes(level), frame, texture);
  }
}

/// A frame for each image, then their mipmaps, with sizes and links but no places.
std::vector<AtlasFrame> chain_up(std::span<const Image* const> images) {
  const auto sized = [](int width, int height) {
    // A side that is cut short here is still too long to be packed.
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
    frames.push_back(sized(half_of(frames[i].width), half_of(frames[i].height)));
  }
  return frames;
}

/// Places the frames, and returns a clear texture that holds them.
Image lay_out(std::span<AtlasFrame> frames) {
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
    frames[i].x = static_cast<std::uint16_t>(packed->places[i].x + kBorder);
    frames[i].y = static_cast<std::uint16_t>(packed->places[i].y + kBorder);
  }
  Image texture{packed->sheet.width, packed->sheet.height + kSpareAtlasRows};
  texture.pixels.assign(offset_of(0, texture.height, texture.width), Color{0, 0, 0, 0});
  return texture;
}

}  // namespace

void AtlasBuilder::build(std::span<const Image* const> images, bool with_figures) {
  if (images.size() > kMostFrames) throw std::length_error("an atlas holds at most 65520 frames");
  AtlasBuilder built;
  with_figures = with_figures || has_figures();
  if (!images.empty() || with_figures) {
    const Image clear{1, 1, {Color{0, 0, 0, 0}}};
    Originals originals;
    std::vector<std::size_t> original_of;
    for (const Image* given : images) {
      const Image& image = given->pixels.empty() ? clear : *given;
      const std::uint64_t hash = hash_of(image);
      original_of.push_back(originals.add(image, hash));
      built.version_ = absorb(built.version_, hash) | 1;
    }

    std::vector<AtlasFrame> frames = chain_up(originals.images);
    if (with_figures) frames.push_back({.width = kSheetSide, .height = kSheetSide});
    built.texture_ = lay_out(frames);
    if (with_figures) {
      const Image sheet = figure_sheet();
      built.figures_ = frames.back();
      frames.pop_back();
      paste(sheet.pixels, built.figures_, built.texture_);
      built.version_ = absorb(built.version_, kSheetSide) | 1;
    }
    const std::size_t count = originals.images.size();
    built.mipmaps_.assign(frames.begin() + static_cast<std::ptrdiff_t>(count), frames.end());
    for (std::size_t i = 0; i < count; ++i) {
      paste_chain(*originals.images[i], frames[i], built.mipmaps_, built.texture_);
    }
    for (const std::size_t i : original_of) built.frames_.push_back(frames[i]);
  }
  *this = std::move(built);
}

Atlas AtlasBuilder::view() const {
  return {texture_.width, texture_.height, texture_.pixels, frames_, mipmaps_, version_};
}

}  // namespace mote
