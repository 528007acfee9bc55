// Draws a frame of the atlas.
//
// A pixel takes the mean of the texels under a box as large as itself, but at least one texel wide.
// At its own size or larger, a sprite is therefore bilinear. A smaller one uses the mipmap that has
// one to two texels to a pixel: that is sharper than trilinear filtering, and each texel gives the
// same light wherever it falls.

#include <algorithm>
#include <cmath>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/sprite_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/cpu/figures-inl.hpp"
#include "render/cpu/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// Widths of the box, in texels. From the second figure to the third, one mipmap fades into the
// next.
constexpr float kLastBilinear = 1 + 1.F / kWholeWeight;
constexpr float kWidestBox = 2;
constexpr float kNextMipmap = 2.25F;

/// Goes from 0 to 1 as `length` falls from `from` to `to`.
float shrinking(float length, float from, float to) {
  return std::clamp((from - length) / (from - to), 0.F, 1.F);
}

/// One side of the quad.
struct Side {
  float pixels;
  float reduced = 0;  // 0 at the frame's own size or more, and soon 1 below that
  float box;          // the share of it that a pixel's box takes

  // Turned boxes of one pixel do not tile the plane, which would make a small sprite twinkle. So
  // from 8 px down to 5 the box widens to between two widths that nearly do: the blur of an edge,
  // and the one whose spectrum is 0 at the frequency of the pixels.
  Side(float length, float texels, const Pose& pose) : pixels(length), box(1 / length) {
    if (length >= 8) return;
    reduced = shrinking(length, texels, 0.75F * texels);
    const float steady =
        0.7F * pose.blur() + 0.3F / std::max(std::abs(pose.cos), std::abs(pose.sin));
    box *= 1 + (steady - 1) * reduced * shrinking(length, 8, 5);
  }

  /// The box in texels, or 0 if there is nothing left to halve.
  [[nodiscard]] float box_in(int texels) const {
    return texels > 1 ? static_cast<float>(texels) * box : 0;
  }
};

/// One side of a frame, laid along a side of the quad.
struct Axis {
  float texels, per_pixel, box;

  Axis(int count, const Side& side)
      : texels(static_cast<float>(count)),
        per_pixel(texels / side.pixels),
        box(side.box_in(count)) {}
};

const Color* corner_of(const Atlas& atlas, const AtlasFrame& frame) {
  return atlas.pixels.data() + std::ptrdiff_t{frame.y} * atlas.width + frame.x;
}

const AtlasFrame& halved(const Atlas& atlas, const AtlasFrame& frame) {
  return atlas.mipmaps[static_cast<std::size_t>(frame.smaller)];
}

/// A frame or a mipmap, laid over the quad.
struct Level {
  const Color* corner;
  std::uint32_t stride;
  Axis across, down;
};

struct Pixels {
  std::size_t count;
  Column<float> x, y;  // offsets along the quad's axes
  Column<float> coverage;
};

/// What a filter gives: levels times kWholeWeight.
struct Samples {
  Column<float> r, g, b, a;

  [[nodiscard]] HWY_INLINE Shades get(std::size_t i) const {
    return {load(r + i), load(g + i), load(b + i), load(a + i)};
  }
  HWY_INLINE void set(std::size_t i, const Shades& shades) {
    store(r + i, shades.r);
    store(g + i, shades.g);
    store(b + i, shades.b);
    store(a + i, shades.a);
  }
};

/// Rounds numbers in [0, 2^23) to the nearest.
HWY_INLINE Words rounded(Floats value) { return rounded_bits(value) & splat(0x7fffffU); }

/// The centres of texels are whole multiples of kWholeWeight.
HWY_INLINE Words fixed_place(const Axis& axis, Floats offset) {
  const float last = (axis.texels - 1) * kWholeWeight;
  const Floats place = offset * splat(axis.per_pixel * kWholeWeight) + splat(last / 2);
  return rounded(hn::Min(hn::Max(place, zero()), splat(last)));
}

HWY_NOINLINE void bilinear(const Level level, const Pixels& pixels, Samples& samples) {
  static_assert(kWholeWeight == 1 << 8);
  const std::size_t count = pixels.count;
  Column<std::uint32_t> places, rights;
  Column<float> lowers;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words x = fixed_place(level.across, load(pixels.x + i));
    const Words y = fixed_place(level.down, load(pixels.y + i));
    store(places + i, hn::ShiftRight<8>(y) * splat(level.stride) + hn::ShiftRight<8>(x));
    store(rights + i, x & splat(kWholeWeight - 1));
    store(lowers + i, to_floats(y & splat(kWholeWeight - 1)) * splat(1.F / kWholeWeight));
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words right = load(rights + i);
    const auto row = [&](const Color* start) HWY_ATTR {
      const Texels texels = fetch(start, places + i);
      return (weigh(texels.first, splat(kWholeWeight) - right) + weigh(texels.second, right))
          .shades();
    };
    const Floats lower = load(lowers + i);
    samples.set(
        i, row(level.corner) * (splat(1.F) - lower) + row(level.corner + level.stride) * lower);
  }
}

/// The part of each pixel's box that lies within the frame: its first texel, and the shares of it
/// that end with that texel and with the next.
struct Taps {
  Column<std::uint32_t> first;
  Column<float> one, two;

  HWY_INLINE Taps(const Axis axis, const Column<float>& offsets, std::size_t count) {
    constexpr float kSliver = 1.F / 256;
    const float box = std::clamp(axis.box, 1.F, kWidestBox);
    for (std::size_t i = 0; i < count; i += kLanes) {
      const Floats start =
          load(offsets + i) * splat(axis.per_pixel) + splat((axis.texels - box) / 2);
      const Floats low = hn::Min(hn::Max(start, zero()), splat(axis.texels - kSliver));
      const Floats high = hn::Min(hn::Max(start + splat(box), splat(kSliver)), splat(axis.texels));
      // A box that starts between two texels may be counted from either.
      const Words texel = rounded(hn::Max(low - splat(0.5F), zero()));
      const Floats each = splat(1.F) / (high - low);
      const Floats share = (to_floats(texel) + splat(1.F) - low) * each;
      store(first + i, texel);
      store(one + i, hn::Min(share, splat(1.F)));
      store(two + i, hn::Min(share + each, splat(1.F)));
    }
  }
};

HWY_NOINLINE void box_mean(const Level level, const Pixels& pixels, Samples& samples) {
  const std::size_t count = pixels.count;
  const Taps x(level.across, pixels.x, count);
  const Taps y(level.down, pixels.y, count);
  Column<std::uint32_t> places;
  for (std::size_t i = 0; i < count; i += kLanes) {
    store(places + i, load(y.first + i) * splat(level.stride) + load(x.first + i));
  }
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words one = rounded(load(x.one + i) * splat(float{kWholeWeight}));
    const Words two = rounded(load(x.two + i) * splat(float{kWholeWeight}));
    const auto row = [&](std::size_t n) HWY_ATTR {
      const Texels texels = fetch(level.corner + n * level.stride, places + i);
      return (weigh(texels.first, one) + weigh(texels.second, two - one) +
              weigh(texels.third, splat(kWholeWeight) - two))
          .shades();
    };
    const Floats upper = load(y.one + i);
    const Floats middle = load(y.two + i);
    samples.set(i, row(0) * upper + row(1) * (middle - upper) + row(2) * (splat(1.F) - middle));
  }
}

/// Filters a frame at the size of one quad.
class Sampler {
 public:
  Sampler(const Atlas& atlas, const AtlasFrame& frame, Side width, Side height)
      : atlas_(atlas), frame_(&frame), width_(width), height_(height) {
    while (box() >= kNextMipmap) frame_ = &halved(atlas, *frame_);
  }

  void operator()(const Pixels& pixels, Samples& samples) const {
    if (box() <= kLastBilinear) return bilinear(level_of(*frame_), pixels, samples);
    box_mean(level_of(*frame_), pixels, samples);
    if (box() <= kWidestBox) return;
    const Floats fade = splat((box() - kWidestBox) / (kNextMipmap - kWidestBox));
    Samples softer;
    box_mean(level_of(halved(atlas_, *frame_)), pixels, softer);
    for (std::size_t i = 0; i < pixels.count; i += kLanes) {
      samples.set(i, samples.get(i) * (splat(1.F) - fade) + softer.get(i) * fade);
    }
  }

  [[nodiscard]] Color mean() const {
    const AtlasFrame* last = frame_;
    while (last->smaller >= 0) last = &halved(atlas_, *last);
    return *corner_of(atlas_, *last);
  }

 private:
  [[nodiscard]] float box() const {
    return std::max(width_.box_in(frame_->width), height_.box_in(frame_->height));
  }
  [[nodiscard]] Level level_of(const AtlasFrame& frame) const {
    return {corner_of(atlas_, frame), static_cast<std::uint32_t>(atlas_.width),
            Axis(frame.width, width_), Axis(frame.height, height_)};
  }

  const Atlas& atlas_;
  const AtlasFrame* frame_;
  Side width_, height_;
};

HWY_FLATTEN void draw_sprite(const Exposure& exposure, const PictureTile& tile, std::size_t index,
                             Blend mode, float* cells) {
  const Quad& quad = exposure.quads[index];
  const Atlas& atlas = exposure.atlas;
  const std::size_t number =
      static_cast<std::size_t>(quad.figure) - static_cast<std::size_t>(Figure::sprite);
  if (number >= atlas.frames.size()) return;

  const AtlasFrame& frame = atlas.frames[number];
  const Pose pose = pose_of(exposure, index);
  const Patch patch = patch_of(exposure, tile, index);
  const Side width(pose.width, frame.width, pose);
  const Side height(pose.height, frame.height, pose);
  const Sampler sampler(atlas, frame, width, height);
  const Box box(pose);
  const Shades tint = splat(shade_of(quad.color));
  const Shades scale = tint * splat(1.F / (255 * kWholeWeight));
  const Floats down = splat(quad.height < 0 ? -1.F : 1.F);

  Pixels pixels;
  Samples samples;
  const auto locate = [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
    const Floats2 offset = local(pose, dx, dy);
    store(pixels.x + i, offset.x);
    store(pixels.y + i, offset.y * down);
    store(pixels.coverage + i, box.across(offset.x) * box.down(offset.y));
  };
  const auto sample = [&](std::size_t count) HWY_ATTR {
    pixels.count = count;
    sampler(pixels, samples);
  };
  const auto shade = [&](std::size_t i)
                         HWY_ATTR { return samples.get(i) * (scale * load(pixels.coverage + i)); };

  const float plain = std::max(width.reduced, height.reduced) *
                      shrinking(std::max(pose.width, pose.height), kThinnestFigure, 2);
  if (plain == 0) {
    const CellList list(patch,
                        Slab(patch.centre, {pose.cos, pose.sin}, box.across.reach(), kCellSide),
                        Slab(patch.centre, {-pose.sin, pose.cos}, box.down.reach(), kCellSide));
    return paint_in_runs(list, patch.centre, mode, cells, locate, sample, shade);
  }

  // Like a figure, a tiny sprite becomes an upright box of its mean colour, whose light is exact.
  // The one fades into the other.
  const UprightBox stood = stood_upright(pose, 1);
  const Shades mean = tint * splat(shade_of(sampler.mean())) * splat(plain);
  const bool fading = plain < 1;
  Column<float> upright;
  paint_in_runs(
      CellList(patch), patch.centre, mode, cells,
      [&](std::size_t i, Floats dx, Floats dy) HWY_ATTR {
        store(upright + i, stood(dx, dy));
        if (fading) locate(i, dx, dy);
      },
      [&](std::size_t count) HWY_ATTR {
        if (fading) sample(count);
      },
      [&](std::size_t i) HWY_ATTR {
        const Shades flat = mean * load(upright + i);
        return fading ? flat + shade(i) * splat(1 - plain) : flat;
      });
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(draw_sprite);

PaintKernel sprite_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(draw_sprite), cap); }

}  // namespace mote
#endif
