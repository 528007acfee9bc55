// Draws a sprite: a frame of the atlas, stretched over a quad.
//
// Each pixel is the mean of the texels under a box filter as large as the pixel, but at least one
// texel wide. A sprite at its own size or larger is therefore filtered bilinearly. A smaller one
// uses the mipmap that has one to two texels per pixel. That is sharper than trilinear filtering,
// and each texel contributes the same brightness wherever it falls.

#if defined(MOTE_RASTER_SPRITES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_SPRITES_INL
#undef MOTE_RASTER_SPRITES_INL
#else
#define MOTE_RASTER_SPRITES_INL
#endif

#include <algorithm>
#include <cmath>

#include "render/common/constants.hpp"
#include "render/cpu/figures-inl.hpp"
#include "render/cpu/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// Goes from 0 to 1 as `length` falls from `from` to `to`.
inline float ramp_down(float length, float from, float to) {
  return std::clamp((from - length) / (from - to), 0.F, 1.F);
}

/// One side of the quad.
struct SpriteSide {
  float pixels;
  float minified = 0;  // 0 at the frame's own size or above, rising quickly to 1 below it
  float filter_width;  // as a fraction of the side

  // The filter of a small minified sprite is widened, so that it does not flicker when rotated.
  SpriteSide(float length, float texels, const QuadShape& shape)
      : pixels(length), filter_width(1 / length) {
    if (length >= kWideFilterStartSize) return;
    minified = ramp_down(length, texels, kFullyMinifiedScale * texels);
    const float widened = kEdgeWidthWeight * shape.edge_width() +
                          kNotchWidthWeight / std::max(std::abs(shape.cos), std::abs(shape.sin));
    filter_width *=
        1 + (widened - 1) * minified * ramp_down(length, kWideFilterStartSize, kWideFilterFullSize);
  }

  /// The filter's width in a mipmap with this many texels, or 0 if that side cannot be halved.
  [[nodiscard]] float filter_texels(int texels) const {
    return texels > 1 ? static_cast<float>(texels) * filter_width : 0;
  }
};

/// The mapping of one side of a frame onto a side of the quad.
struct TexelAxis {
  float texels, per_pixel, filter_width;

  TexelAxis(int count, const SpriteSide& side)
      : texels(static_cast<float>(count)),
        per_pixel(texels / side.pixels),
        filter_width(side.filter_texels(count)) {}
};

inline const Color* first_texel(const Atlas& atlas, const AtlasFrame& frame) {
  return atlas.pixels.data() + std::ptrdiff_t{frame.y} * atlas.width + frame.x;
}

inline const AtlasFrame& next_mipmap(const Atlas& atlas, const AtlasFrame& frame) {
  return atlas.mipmaps[static_cast<std::size_t>(frame.smaller)];
}

/// A frame or a mipmap, mapped onto the quad.
struct MipLevel {
  const Color* texels;
  std::uint32_t stride;
  TexelAxis x, y;
};

struct SpritePixels {
  std::size_t count;
  PixelArray<float> x, y;  // offsets along the quad's axes
  PixelArray<float> coverage;
};

/// The output of a filter: 8-bit levels times kWeightSum.
struct SpriteSamples {
  PixelArray<float> r, g, b, a;

  [[nodiscard]] HWY_INLINE ColorLanes get(std::size_t i) const {
    return {load(r + i), load(g + i), load(b + i), load(a + i)};
  }
  HWY_INLINE void set(std::size_t i, const ColorLanes& colors) {
    store(r + i, colors.r);
    store(g + i, colors.g);
    store(b + i, colors.b);
    store(a + i, colors.a);
  }
};

/// Rounds numbers in [0, 2^23) to the nearest.
HWY_INLINE Words round_to_words(Floats value) { return rounded_bits(value) & splat(0x7fffffU); }

/// A fixed-point texel coordinate, clamped to the frame. Texel centres are multiples of kWeightSum.
HWY_INLINE Words texel_coordinate(const TexelAxis& axis, Floats offset) {
  const float last = (axis.texels - 1) * kWeightSum;
  const Floats coordinate = offset * splat(axis.per_pixel * kWeightSum) + splat(last / 2);
  return round_to_words(hn::Min(hn::Max(coordinate, zero()), splat(last)));
}

HWY_INLINE ColorLanes interpolate_taps(const BilinearTaps& taps, Words x, Words y) {
  const Words x_weight = x & splat(kWeightSum - 1);
  const TexelWeight left(splat(kWeightSum) - x_weight);
  const TexelWeight right(x_weight);
  const Floats lower = to_floats(y & splat(kWeightSum - 1)) * splat(1.F / kWeightSum);
  return (left.times(taps.upper_left) + right.times(taps.upper_right)).to_colors() *
             (splat(1.F) - lower) +
         (left.times(taps.lower_left) + right.times(taps.lower_right)).to_colors() * lower;
}

HWY_NOINLINE inline void sample_bilinear(const MipLevel level, const SpritePixels& pixels,
                                         SpriteSamples& samples) {
  static_assert(kWeightSum == 1 << 8);
  const std::size_t count = pixels.count;
  PixelArray<std::uint32_t> x, y;
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(x + i, texel_coordinate(level.x, load(pixels.x + i)));
    store(y + i, texel_coordinate(level.y, load(pixels.y + i)));
  }
  const auto texel = [](const std::uint32_t* at) HWY_ATTR { return hn::ShiftRight<8>(load(at)); };

#if HWY_TARGET == HWY_AVX3  // where a vector is a whole cell
  if (std::min(level.x.texels, level.y.texels) > kWindowSide) {
    const auto window_start = [](const std::uint32_t* cell, const TexelAxis& axis) {
      const std::uint32_t least =
          std::min(std::min(cell[0], cell[3]), std::min(cell[12], cell[15]));
      return std::min(least >> 8, static_cast<std::uint32_t>(axis.texels) - (kWindowSide - 1));
    };
    std::uint32_t left[kCellsPerRun];
    std::uint32_t top[kCellsPerRun];
    BilinearTaps taps[kCellsPerRun];
    for (std::size_t n = 0, i = 0; i < count; ++n, i += kLanes) {
      left[n] = window_start(x + i, level.x);
      top[n] = window_start(y + i, level.y);
    }
    for (std::size_t n = 0, i = 0; i < count; ++n, i += kLanes) {
      taps[n] = fetch_from_window(level.texels + std::size_t{top[n]} * level.stride + left[n],
                                  level.stride, texel(x + i) - splat(left[n]),
                                  texel(y + i) - splat(top[n]));
    }
    for (std::size_t n = 0, i = 0; i < count; ++n, i += kLanes) {
      samples.set(i, interpolate_taps(taps[n], load(x + i), load(y + i)));
    }
    return;
  }
#endif

  PixelArray<std::uint32_t> offsets;
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(offsets + i, texel(y + i) * splat(level.stride) + texel(x + i));
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const WordTriples upper = fetch_texels(level.texels, offsets + i);
    const WordTriples lower = fetch_texels(level.texels + level.stride, offsets + i);
    samples.set(i, interpolate_taps({upper.first, upper.second, lower.first, lower.second},
                                    load(x + i), load(y + i)));
  }
}

/// The part of each pixel's filter box that lies within the frame: its first texel, and the
/// cumulative weights of the first one and the first two texels.
struct FilterTaps {
  PixelArray<std::uint32_t> first;
  PixelArray<float> one, two;

  HWY_INLINE FilterTaps(const TexelAxis axis, const PixelArray<float>& offsets, std::size_t count) {
    const float filter_width = std::clamp(axis.filter_width, 1.F, kMaxFilterWidth);
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats start =
          load(offsets + i) * splat(axis.per_pixel) + splat((axis.texels - filter_width) / 2);
      const Floats low = hn::Min(hn::Max(start, zero()), splat(axis.texels - kMinFilterOverlap));
      const Floats high = hn::Min(hn::Max(start + splat(filter_width), splat(kMinFilterOverlap)),
                                  splat(axis.texels));
      // A box that starts between two texels may be counted from either.
      const Words texel = round_to_words(hn::Max(low - splat(0.5F), zero()));
      const Floats texel_weight = splat(1.F) / (high - low);
      const Floats weight = (to_floats(texel) + splat(1.F) - low) * texel_weight;
      store(first + i, texel);
      store(one + i, hn::Min(weight, splat(1.F)));
      store(two + i, hn::Min(weight + texel_weight, splat(1.F)));
    }
  }
};

HWY_NOINLINE inline void sample_box(const MipLevel level, const SpritePixels& pixels,
                                    SpriteSamples& samples) {
  const std::size_t count = pixels.count;
  const FilterTaps x(level.x, pixels.x, count);
  const FilterTaps y(level.y, pixels.y, count);
  PixelArray<std::uint32_t> offsets;
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(offsets + i, load(y.first + i) * splat(level.stride) + load(x.first + i));
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words one = round_to_words(load(x.one + i) * splat(float{kWeightSum}));
    const Words two = round_to_words(load(x.two + i) * splat(float{kWeightSum}));
    const TexelWeight first(one);
    const TexelWeight second(two - one);
    const TexelWeight third(splat(kWeightSum) - two);
    const auto row = [&](std::size_t n) HWY_ATTR {
      const WordTriples taps = fetch_texels(level.texels + n * level.stride, offsets + i);
      return (first.times(taps.first) + second.times(taps.second) + third.times(taps.third))
          .to_colors();
    };
    const Floats upper = load(y.one + i);
    const Floats middle = load(y.two + i);
    samples.set(i, row(0) * upper + row(1) * (middle - upper) + row(2) * (splat(1.F) - middle));
  }
}

/// Filters a frame at the size of one quad.
class SpriteSampler {
 public:
  SpriteSampler(const Atlas& atlas, const AtlasFrame& frame, SpriteSide width, SpriteSide height)
      : atlas_(atlas), frame_(&frame), width_(width), height_(height) {
    while (filter_width() >= kNextMipmapWidth) frame_ = &next_mipmap(atlas, *frame_);
  }

  void operator()(const SpritePixels& pixels, SpriteSamples& samples) const {
    if (filter_width() <= kMaxBilinearWidth) {
      return sample_bilinear(mip_level(*frame_), pixels, samples);
    }
    sample_box(mip_level(*frame_), pixels, samples);
    if (filter_width() <= kMaxFilterWidth) return;
    const Floats fade =
        splat((filter_width() - kMaxFilterWidth) / (kNextMipmapWidth - kMaxFilterWidth));
    SpriteSamples coarser;
    sample_box(mip_level(next_mipmap(atlas_, *frame_)), pixels, coarser);
    for (std::size_t i = 0; i < pixels.count; i += kLanes) {
      samples.set(i, samples.get(i) * (splat(1.F) - fade) + coarser.get(i) * fade);
    }
  }

  [[nodiscard]] Color mean() const {
    const AtlasFrame* last = frame_;
    while (last->smaller >= 0) last = &next_mipmap(atlas_, *last);
    return *first_texel(atlas_, *last);
  }

 private:
  [[nodiscard]] float filter_width() const {
    return std::max(width_.filter_texels(frame_->width), height_.filter_texels(frame_->height));
  }
  [[nodiscard]] MipLevel mip_level(const AtlasFrame& frame) const {
    return {first_texel(atlas_, frame), static_cast<std::uint32_t>(atlas_.width),
            TexelAxis(frame.width, width_), TexelAxis(frame.height, height_)};
  }

  const Atlas& atlas_;
  const AtlasFrame* frame_;
  SpriteSide width_, height_;
};

/// Blends the sprite of quad `index`, whose bounds are not empty, into the cells of a tile.
HWY_NOINLINE HWY_FLATTEN inline void rasterise_sprite(const RasterContext& context,
                                                      const Tile& tile, std::size_t index,
                                                      BlendRule rule, float* cells) {
  const Quad& quad = context.quads[index];
  const Atlas& atlas = context.atlas;
  const std::size_t frame_index =
      static_cast<std::size_t>(quad.figure) - static_cast<std::size_t>(Figure::sprite);
  if (frame_index >= atlas.frames.size()) return;

  const AtlasFrame& frame = atlas.frames[frame_index];
  const QuadShape shape = quad_shape(context, index);
  const TileQuad tile_quad = clip_to_tile(context, tile, index);
  const SpriteSide width(shape.width, frame.width, shape);
  const SpriteSide height(shape.height, frame.height, shape);
  const SpriteSampler sampler(atlas, frame, width, height);
  const OrientedBox outline(shape);
  const ColorLanes tint = splat_color(to_float_color(quad.color));
  const ColorLanes scale = tint * splat(1.F / (255 * kWeightSum));
  const Floats flip = splat(quad.height < 0 ? -1.F : 1.F);

  SpritePixels pixels;
  SpriteSamples samples;
  const auto setup = [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
    const Floats2 offset = to_local(shape, dx, dy);
    store(pixels.x + i, offset.x);
    store(pixels.y + i, offset.y * flip);
    store(pixels.coverage + i, outline.x(offset.x) * outline.y(offset.y));
  };
  const auto sample = [&](std::size_t count) HWY_ATTR {
    pixels.count = count;
    sampler(pixels, samples);
  };
  const auto shade = [&](std::size_t i)
                         HWY_ATTR { return samples.get(i) * (scale * load(pixels.coverage + i)); };

  const float flatness =
      std::max(width.minified, height.minified) *
      ramp_down(std::max(shape.width, shape.height), kMinFigureThickness, kFlatSpriteSize);
  if (flatness == 0) {
    const CellList list(
        tile_quad,
        Strip(tile_quad.center, {shape.cos, shape.sin}, outline.x.half_width(), kCellSize),
        Strip(tile_quad.center, {-shape.sin, shape.cos}, outline.y.half_width(), kCellSize));
    return blend_in_runs(list, tile_quad.center, rule, cells, setup, sample, shade);
  }

  // Like a tiny figure, a tiny sprite is drawn as an axis-aligned box of its mean colour, whose
  // brightness is exact. The two forms cross-fade.
  const AxisAlignedBox flat_box = to_axis_aligned(shape, 1);
  const ColorLanes mean = tint * splat_color(to_float_color(sampler.mean())) * splat(flatness);
  const bool fading = flatness < 1;
  PixelArray<float> flat_coverage;
  blend_in_runs(
      CellList(tile_quad), tile_quad.center, rule, cells,
      [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
        store(flat_coverage + i, flat_box(dx, dy));
        if (fading) setup(i, dx, dy);
      },
      [&](std::size_t count) HWY_ATTR {
        if (fading) sample(count);
      },
      [&](std::size_t i) HWY_ATTR {
        const ColorLanes flat = mean * load(flat_coverage + i);
        return fading ? flat + shade(i) * splat(1 - flatness) : flat;
      });
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
