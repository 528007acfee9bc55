#include "render/cpu/post_kernel.hpp"

#include <algorithm>
#include <cstring>

#include "base/dispatch.hpp"
#include "base/portable_math.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/post_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/resolve-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {
namespace {

constexpr float kMinLight = 1e-6F;  // less is flushed to 0, so that no product turns subnormal

/// The thresholds of a 4 x 4 ordered dither (Bayer, 1973), which is one cell.
alignas(kCacheLine) constexpr float kBayer[kCellPixels] = {0, 8,  2, 10, 12, 4, 14, 6,
                                                           3, 11, 1, 9,  15, 7, 13, 5};

HWY_INLINE Floats peak_of(const ColorLanes& color) {
  return hn::Max(hn::Max(color.r, color.g), color.b);
}

template <class Change>
HWY_INLINE ColorLanes each_channel(const ColorLanes& color, Change change) {
  return {change(color.r, 0), change(color.g, 1), change(color.b, 2), color.a};
}

/// What lies behind the vector at this offset among a tile's floats.
HWY_INLINE ColorLanes behind(const Tile& tile, std::size_t offset, const FloatColor& background) {
  if (HWY_LIKELY(tile.backdrop == nullptr)) return splat_color(background);
  ColorLanes color = load_colors(tile.backdrop + offset);
  color.a = splat(background[3]);
  return color;
}

/// The particles' own light. Where they multiply the background, it may be negative.
HWY_INLINE ColorLanes own_light(const float* cell, const ColorLanes& below) {
  const ColorLanes drawn = load_colors(cell);
  const ColorLanes shown = below * (splat(1.F) - drawn.a);
  return {drawn.r - shown.r, drawn.g - shown.g, drawn.b - shown.b, drawn.a};
}

void extract(const RasterContext& context, const Tile& tile, const float* cells) {
  constexpr std::size_t kColumns = kTileWidth / 2;
  const BloomLevel& level = context.post->bright;
  const FloatColor background = to_float_color(context.background);
  const Floats threshold = splat(std::max(context.post->post.bloom_threshold, kMinLight));
  const auto left = static_cast<std::size_t>(tile.left / 2);
  for (std::size_t top = 0; top < kTileHeight; top += kCellSize) {
    alignas(kCacheLine) float pairs[3][2][kTileWidth];  // each the sum of two rows
    for (std::size_t x = 0; cells != nullptr && x < kTileWidth; x += kCellSize) {
      alignas(kCacheLine) float bright[kCellFloats];
      for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
        const std::size_t offset = cell_offset(x, top) + i;
        const ColorLanes light = own_light(cells + offset, behind(tile, offset, background));
        const Floats peak = hn::Max(peak_of(light), threshold);
        const Floats share = (peak - threshold) / peak * splat(0.25F);
        store_colors(bright + i, each_channel(light, [&](Floats value, std::size_t /*c*/) HWY_ATTR {
                       return hn::IfThenElseZero(value > splat(kMinLight), value) * share;
                     }));
      }
      const hn::CappedTag<float, kCellSize> row;
      HWY_UNROLL(6)
      for (std::size_t half = 0; half < 6; ++half) {
        for (std::size_t i = 0; i < kCellSize; i += hn::MaxLanes(row)) {
          const float* const upper = bright + half * 2 * kCellSize + i;
          hn::Store(hn::Load(row, upper) + hn::Load(row, upper + kCellSize), row,
                    &pairs[half / 2][half % 2][x + i]);
        }
      }
    }
    for (std::size_t half = 0; half < 2; ++half) {
      const int y = (tile.top + static_cast<int>(top)) / 2 + static_cast<int>(half);
      for (std::size_t c = 0; c < 3 && y < level.height; ++c) {
        for (std::size_t x = 0; x < kColumns; x += kLanes) {
          Floats even = zero();
          Floats odd = zero();
          if (cells != nullptr) hn::LoadInterleaved2(kFloats, &pairs[c][half][2 * x], even, odd);
          store(level.row(y, c) + left + x, even + odd);
        }
      }
    }
  }
}

/// The five bilinear taps of the dual filter come to half of a 2 x 2 box and half of a 4 x 4 one.
void downsample(const BloomLevel& from, const BloomLevel& to, int y) {
  for (std::size_t c = 0; c < 3; ++c) {
    const float* const rows[] = {from.row(2 * y - 1, c), from.row(2 * y, c), from.row(2 * y + 1, c),
                                 from.row(2 * y + 2, c)};
    float* const out = to.row(y, c);
    constexpr int kChunk = 128;
    for (int first = 0; first < to.width; first += kChunk) {
      const auto count = static_cast<std::size_t>(std::min(kChunk, to.width - first));
      // Column i here is column 2 * first - 1 + i there.
      alignas(kCacheLine) float outer[std::size_t{2} * kChunk + 3 * kCellPixels];
      alignas(kCacheLine) float inner[std::size_t{2} * kChunk + 3 * kCellPixels];
      for (std::size_t i = 0; i < (count + kLanes - 1) / kLanes * 2 * kLanes + 2; i += kLanes) {
        const auto tap = [&](std::size_t row) HWY_ATTR {
          return load_unaligned(rows[row] + 2 * std::ptrdiff_t{first} - 1 + i);
        };
        const Floats middle = tap(1) + tap(2);
        const Floats all = (tap(0) + tap(3) + middle) * splat(1.F / 32);
        store(outer + i, all);
        store(inner + i, all + middle * splat(1.F / 8));
      }
      for (std::size_t i = 0; i < count; i += kLanes) {
        const auto even = [](const float* at) HWY_ATTR {
          Floats evens = zero();
          Floats odds = zero();
          hn::LoadInterleaved2(kFloats, at, evens, odds);
          return Floats2{evens, odds};
        };
        const float* const sides = outer + 2 * i;
        const float* const centers = inner + 2 * i;
        const Floats2 middle = even(centers + 1);
        store(out + first + i, (even(sides).x + even(sides + 2).y) + (middle.x + middle.y));
      }
    }
    to.repeat_edges(out);
  }
}

/// The eight bilinear taps of the dual filter are the sum of three separable filters. Along one
/// axis, a finer texel lies a quarter of the way from the `near` coarse one to `next`; `far` is
/// beyond that, and `back` on the other side.
struct UpsampleTaps {
  Floats far, next, near, back;

  [[nodiscard]] HWY_INLINE Floats centered() const {
    return next * splat(0.25F) + near * splat(0.75F);
  }
  [[nodiscard]] HWY_INLINE Floats half_apart() const {
    return next * splat(0.75F) + near + back * splat(0.25F);
  }
  [[nodiscard]] HWY_INLINE Floats one_apart() const {
    return (far + near) * splat(0.25F) + (next + back) * splat(0.75F);
  }
};

void upsample(const BloomLevel& from, float gain, const BloomLevel& to, float weight, int y) {
  const int way = y % 2 == 0 ? -1 : 1;
  for (std::size_t c = 0; c < 3; ++c) {
    const float* const rows[] = {from.row(y / 2 + 2 * way, c), from.row(y / 2 + way, c),
                                 from.row(y / 2, c), from.row(y / 2 - way, c)};
    float* const out = to.row(y, c);
    constexpr int kChunk = 128;
    for (int first = 0; first < from.width; first += kChunk) {
      const auto count = static_cast<std::size_t>(std::min(kChunk, from.width - first));
      // Column i here is column first - 2 + i there.
      alignas(kCacheLine) float filtered[3][kChunk + 2 * kCellPixels];
      for (std::size_t i = 0; i < (count + kLanes - 1) / kLanes * kLanes + 4; i += kLanes) {
        const auto tap = [&](std::size_t row)
                             HWY_ATTR { return load_unaligned(rows[row] + first - 2 + i); };
        const UpsampleTaps taps{tap(0), tap(1), tap(2), tap(3)};
        store(filtered[0] + i, taps.centered());
        store(filtered[1] + i, taps.half_apart());
        store(filtered[2] + i, taps.one_apart());
      }
      for (std::size_t i = 0; i < count; i += kLanes) {
        const auto sum_toward = [&](std::ptrdiff_t side) HWY_ATTR {
          const auto taps = [&](std::size_t filter) HWY_ATTR {
            const float* const at = filtered[filter] + 2 + i;
            return UpsampleTaps{load_unaligned(at + 2 * side), load_unaligned(at + side),
                                load_unaligned(at), load_unaligned(at - side)};
          };
          return (taps(0).one_apart() + taps(2).centered() + taps(1).half_apart() * splat(2.F)) *
                 splat(gain / 12);
        };
        float* const pairs = out + 2 * (static_cast<std::size_t>(first) + i);
        Floats even = zero();
        Floats odd = zero();
        hn::LoadInterleaved2(kFloats, pairs, even, odd);
        hn::StoreInterleaved2(even * splat(weight) + sum_toward(-1),
                              odd * splat(weight) + sum_toward(1), kFloats, pairs);
      }
    }
    to.repeat_edges(out);
  }
}

/// The base level of the bloom, enlarged bilinearly over one tile.
template <std::size_t kLevel>
class TileGlow {
 public:
  /// Enlarges the rows.
  HWY_INLINE TileGlow(const PostContext& post, const Tile& tile) {
    const auto position = [](Floats pixel)
                              HWY_ATTR { return pixel * splat(1.F / kFactor) + splat(0.5F); };
    for (std::size_t i = 0; i < kCellPixels; i += kLanes) {
      for (std::size_t tap = 0; tap < kTaps; ++tap) {
        const Floats distance =
            hn::Abs(position(load(kPixelY + i)) - splat(static_cast<float>(tap)));
        store(weights_[tap] + i, max_exact(splat(1.F) - distance, zero()) * splat(post.glow_gain));
      }
    }
    Floats brightest = zero();
    for (std::size_t x = 0; x < kTileWidth; x += kLanes) {
      // These count texels from the one before the tile.
      const std::size_t first = (x + kFactor / 2) / kFactor;
      const Floats place = position(hn::Iota(kFloats, 0) + splat(static_cast<float>(x) + 0.5F)) -
                           splat(static_cast<float>(first));
      const Floats share = place - hn::Floor(place);
      const auto lanes = hn::IndicesFromVec(kFloats, as_ints(to_words(place)));
      const Mask is_shown = hn::FirstN(kFloats, visible_columns(post, tile, x));
      for (std::size_t row = 0; row < kRows; ++row) {
        for (std::size_t c = 0; c < 3; ++c) {
          const float* const texels =
              post.glow.row((tile.top >> kLevel) - 1 + static_cast<int>(row), c) +
              (tile.left >> kLevel) - 1 + first;
          const Floats before = hn::TableLookupLanes(load_unaligned(texels), lanes);
          const Floats after = hn::TableLookupLanes(load_unaligned(texels + 1), lanes);
          const Floats value = before + (after - before) * share;
          store(rows_[row][c] + x, value);
          brightest = hn::Max(brightest, hn::IfThenElseZero(is_shown, value));
        }
      }
    }
    is_dark_ = hn::AllTrue(kFloats, brightest * splat(post.glow_gain) < splat(kMinLight));
  }

  [[nodiscard]] bool is_dark() const { return is_dark_; }

  /// For the vector from pixel `i` of the cell at this place.
  [[nodiscard]] HWY_INLINE Floats at(std::size_t left, std::size_t top, std::size_t i,
                                     std::size_t channel) const {
    const auto tap = [&](std::size_t n) HWY_ATTR {
      return hn::LoadDup128(kFloats, rows_[top / kFactor + n][channel] + left + i % kCellSize) *
             load(weights_[n] + i);
    };
    const Floats three = tap(0) + tap(1) + tap(2);
    return kTaps == 3 ? three : three + tap(kTaps - 1);
  }

 private:
  static constexpr std::size_t kFactor = 1 << kLevel;
  static constexpr std::size_t kRows = kTileHeight / kFactor + 2;
  static constexpr std::size_t kTaps = kCellSize / kFactor + 2;  // the rows that reach a cell

  /// Of the columns from `x` on. The texels past the picture's edge are unspecified.
  static std::size_t visible_columns(const PostContext& post, const Tile& tile, std::size_t x) {
    return static_cast<std::size_t>(
        std::max((post.glow.width << kLevel) - tile.left - static_cast<int>(x), 0));
  }

  alignas(kCacheLine) float rows_[kRows][3][kTileWidth];
  alignas(kCacheLine) float weights_[kTaps][kCellPixels];
  bool is_dark_;
};

/// The curves of Reinhard et al. (2002) and Narkowicz's fit of ACES (2016) are for linear light,
/// which is taken to be the square of a channel. `neutral` follows Khronos's PBR Neutral.
HWY_INLINE ColorLanes tone_map(Tonemap tonemap, const ColorLanes& light) {
  const Floats one = splat(1.F);
  const auto where_lit = [&](auto curve) HWY_ATTR {
    return each_channel(light, [&](Floats value, std::size_t /*c*/) HWY_ATTR {
      return hn::IfThenElse(value > splat(kMinLight), curve(hn::Max(value, splat(kMinLight))),
                            value);
    });
  };
  if (tonemap == Tonemap::reinhard) {
    return where_lit([&](Floats value) HWY_ATTR { return value / hn::Sqrt(one + value * value); });
  }
  if (tonemap == Tonemap::aces) {
    return where_lit([&](Floats value) HWY_ATTR {
      const Floats x = value * value;
      return hn::Sqrt(x * (x * splat(2.51F) + splat(0.03F)) /
                      (x * (x * splat(2.43F) + splat(0.59F)) + splat(0.14F)));
    });
  }
  constexpr float kHeadroom = 1 - kTonemapKnee;
  const Mask bright = peak_of(light) > splat(kTonemapKnee);
  if (hn::AllFalse(kFloats, bright)) return light;
  const Floats peak = hn::Max(peak_of(light), splat(kTonemapKnee));
  const Floats top = one - splat(kHeadroom * kHeadroom) / (peak + splat(kHeadroom - kTonemapKnee));
  const Floats kept = one / ((peak - top) * splat(kTonemapPaling) + one);
  const Floats gain = top / peak * kept;
  return each_channel(light, [&](Floats value, std::size_t /*c*/) HWY_ATTR {
    return hn::IfThenElse(bright, value * gain + top * (one - kept), value);
  });
}

/// The nearest colour of the palette, or the second nearest in as many pixels as keep the mean.
HWY_INLINE ColorLanes nearest_color(const Post& post, const ColorLanes& color, Floats threshold) {
  const auto unpacked = [](Words packed) HWY_ATTR {
    const auto channel = [&](int c) HWY_ATTR {
      return to_floats(hn::ShiftRightSame(packed, 8 * c) & splat(0xffU)) * splat(1.F / 255);
    };
    return ColorLanes{channel(0), channel(1), channel(2), splat(1.F)};
  };
  const auto product = [](const ColorLanes& a, const ColorLanes& b)
                           HWY_ATTR { return a.r * b.r + a.g * b.g + a.b * b.b; };
  const Floats minus = splat(-1.F);
  Floats least = splat(1e9F);
  Floats second_least = least;
  Words best = splat(bit_cast<std::uint32_t>(post.palette[0]));
  Words second = best;
  for (std::size_t n = 0; n < post.palette_size; ++n) {
    const ColorLanes difference = color + splat_color(to_float_color(post.palette[n])) * minus;
    const Floats distance = product(difference, difference);
    const Words packed = splat(bit_cast<std::uint32_t>(post.palette[n]));
    const auto is_best = hn::RebindMask(kWords, distance < least);
    second = hn::IfThenElse(
        is_best, best,
        hn::IfThenElse(hn::RebindMask(kWords, distance < second_least), packed, second));
    second_least = hn::Min(second_least, hn::Max(distance, least));
    best = hn::IfThenElse(is_best, packed, best);
    least = hn::Min(least, distance);
  }
  const ColorLanes onward = unpacked(second) + unpacked(best) * minus;
  const Mask dithered = product(color + unpacked(best) * minus, onward) * splat(post.dither) >
                        threshold * product(onward, onward);
  return unpacked(hn::IfThenElse(hn::RebindMask(kWords, dithered), second, best));
}

/// Opaque where the alpha or the light reaches the cut-off, and otherwise `clear`.
HWY_NOINLINE ColorLanes cut_off(const Post& post, const ColorLanes& light, std::size_t i,
                                const ColorLanes& clear) {
  const Floats threshold = (load(kBayer + i) + splat(0.5F)) * splat(1.F / 16);
  const float spread = post.dither * 2 * std::min(post.alpha_cutoff, 1 - post.alpha_cutoff);
  const Floats cutoff = splat(post.alpha_cutoff) + (threshold - splat(0.5F)) * splat(spread);
  const Mask covered = light.a >= cutoff;
  const Mask solid = hn::Or(covered, peak_of(light) >= cutoff);
  if (hn::AllFalse(kFloats, solid)) return clear;
  const Floats per_alpha = splat(1.F) / hn::IfThenElse(covered, light.a, splat(1.F));
  ColorLanes color = each_channel(light, [&](Floats value, std::size_t /*c*/)
                                             HWY_ATTR { return unit_clamp(value * per_alpha); });
  if (post.palette_size > 0) color = nearest_color(post, color, threshold);
  return {hn::IfThenElse(solid, color.r, clear.r), hn::IfThenElse(solid, color.g, clear.g),
          hn::IfThenElse(solid, color.b, clear.b), hn::IfThenElse(solid, splat(1.F), clear.a)};
}

Color clear_pixel(const PostContext& context) {
  Color pixel = context.background;
  if (context.post.alpha_cutoff > 0 && context.post.outline) pixel.a = 0;
  return pixel;
}

/// glow_at(left, top, i, channel) is as TileGlow::at().
template <class GlowAt>
HWY_INLINE void develop_with(const RasterContext& context, const Tile& tile, const float* cells,
                             GlowAt glow_at) {
  const Post& post = context.post->post;
  const FloatColor background = to_float_color(context.post->background);
  const Floats clear_alpha = splat(to_float_color(clear_pixel(*context.post))[3]);
  const Tonemap tonemap = post.tonemap;
  const bool has_cutoff = post.alpha_cutoff > 0;
  resolve(context, tile, [&](std::size_t left, std::size_t top, std::size_t i) HWY_ATTR {
    const std::size_t offset = cell_offset(left, top) + i;
    const ColorLanes below = behind(tile, offset, background);
    ColorLanes light = cells != nullptr ? own_light(cells + offset, below) : splat_color({});
    light = each_channel(light, [&](Floats value, std::size_t c)
                                    HWY_ATTR { return value + glow_at(left, top, i, c); });
    if (tonemap != Tonemap::none) light = tone_map(tonemap, light);
    if (has_cutoff) return cut_off(post, light, i, {below.r, below.g, below.b, clear_alpha});
    const ColorLanes sum = light + below * (splat(1.F) - light.a);
    return each_channel(
        sum, [](Floats value, std::size_t /*c*/) HWY_ATTR { return hn::Max(value, zero()); });
  });
}

template <std::size_t kLevel>
HWY_NOINLINE HWY_FLATTEN void develop_glowing(const RasterContext& context, const Tile& tile,
                                              const float* cells) {
  const TileGlow<kLevel> glow(*context.post, tile);
  if (cells == nullptr && glow.is_dark())
    return fill_tile(context, tile, clear_pixel(*context.post));
  develop_with(context, tile, cells,
               [&](std::size_t left, std::size_t top, std::size_t i, std::size_t c)
                   HWY_ATTR { return glow.at(left, top, i, c); });
}

void develop(const RasterContext& context, const Tile& tile, const float* cells) {
  if (context.post->glow.data != nullptr) {
    return (context.post->glow_level == 1 ? develop_glowing<1> : develop_glowing<2>)(context, tile,
                                                                                     cells);
  }
  if (cells == nullptr) return fill_tile(context, tile, clear_pixel(*context.post));
  develop_with(context, tile, cells,
               [](std::size_t /*left*/, std::size_t /*top*/, std::size_t /*i*/, std::size_t /*c*/)
                   HWY_ATTR { return zero(); });
}

PostKernels kernels() { return {extract, downsample, upsample, develop}; }

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(kernels);

PostKernels post_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::render
#endif
