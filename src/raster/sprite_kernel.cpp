// Draws a frame of the atlas.
//
// A pixel takes the mean of the texels under a box as large as itself, but at least one texel wide.
// At its own size or larger, a sprite is therefore bilinear. A smaller one uses the mipmap that has
// one to two texels to a pixel: that is sharper than trilinear filtering, and each texel gives the
// same light wherever it falls.

#include <algorithm>
#include <cmath>

#include "dispatch.hpp"
#include "raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprite_kernel.cpp"
#include <hwy/foreach_target.h>

#include "figures-inl.hpp"
#include "texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// In texels to a pixel. From the second figure to the third, one mipmap fades into the next.
constexpr float kLastBilinear = 1 + 1.F / kWholeWeight;
constexpr float kWidestBox = 2;
constexpr float kNextMipmap = 2.25F;

/// One side of a frame, laid along a side of the quad.
struct Axis {
  float texels, per_pixel;

  Axis(int side, float pixels) : texels(static_cast<float>(side)), per_pixel(texels / pixels) {}

  /// The texels to a pixel, unless there is nothing left to halve.
  [[nodiscard]] float crowding() const { return texels > 1 ? per_pixel : 0; }
};

/// A frame or a mipmap, laid over the quad.
struct Level {
  const Color* corner;
  std::uint32_t stride;
  Axis across, down;
  std::int32_t smaller;

  Level(const Atlas& atlas, const AtlasFrame& frame, const Outline& outline)
      : corner(atlas.pixels.data() + std::ptrdiff_t{frame.y} * atlas.width + frame.x),
        stride(static_cast<std::uint32_t>(atlas.width)),
        across(frame.width, outline.width),
        down(frame.height, outline.height),
        smaller(frame.smaller) {}

  [[nodiscard]] float crowding() const { return std::max(across.crowding(), down.crowding()); }
};

/// The centres of texels are whole multiples of kWholeWeight.
HWY_INLINE Words fixed_place(const Axis& axis, Floats offset) {
  const float last = (axis.texels - 1) * kWholeWeight;
  const Floats place = offset * all(axis.per_pixel * kWholeWeight) + all(last / 2 + 0.5F);
  return to_words(hn::Min(hn::Max(place, zero()), all(last)));
}

/// Both filters take offsets along the quad's axes, and give levels times kWholeWeight.
HWY_INLINE Shades bilinear(const Level& level, Pairs at) {
  static_assert(kWholeWeight == 1 << 8);
  const Words x = fixed_place(level.across, at.x);
  const Words y = fixed_place(level.down, at.y);
  alignas(kCacheLine) std::uint32_t places[kLanes];
  store(places, hn::ShiftRight<8>(y) * all(level.stride) + hn::ShiftRight<8>(x));

  const Words right = x & all(kWholeWeight - 1);
  const auto row = [&](const Color* start) HWY_ATTR {
    const Texels texels = fetch(start, places);
    return (weigh(texels.first, all(kWholeWeight) - right) + weigh(texels.second, right)).shades();
  };
  const Floats lower = to_floats(y & all(kWholeWeight - 1)) * all(1.F / kWholeWeight);
  return row(level.corner) * (all(1.F) - lower) + row(level.corner + level.stride) * lower;
}

/// The part of a pixel's box that lies within the frame: its first texel, and the shares of it that
/// end with that texel and with the next.
struct Taps {
  Words first;
  Floats one, two;
};

HWY_INLINE Taps taps_of(const Axis& axis, Floats offset) {
  constexpr float kSliver = 1.F / 256;
  const float box = std::clamp(axis.per_pixel, 1.F, kWidestBox);
  const Floats start = offset * all(axis.per_pixel) + all((axis.texels - box) / 2);
  const Floats low = hn::Min(hn::Max(start, zero()), all(axis.texels - kSliver));
  const Floats high = hn::Min(hn::Max(start + all(box), all(kSliver)), all(axis.texels));
  const Words first = to_words(low);
  const Floats each = all(1.F) / (high - low);
  const Floats one = (to_floats(first) + all(1.F) - low) * each;
  return {first, hn::Min(one, all(1.F)), hn::Min(one + each, all(1.F))};
}

HWY_INLINE Shades box_mean(const Level& level, Pairs at) {
  const Taps x = taps_of(level.across, at.x);
  const Taps y = taps_of(level.down, at.y);
  alignas(kCacheLine) std::uint32_t places[kLanes];
  store(places, y.first * all(level.stride) + x.first);

  const Words one = to_words(x.one * all(float{kWholeWeight}) + all(0.5F));
  const Words two = to_words(x.two * all(float{kWholeWeight}) + all(0.5F));
  const auto row = [&](std::size_t n) HWY_ATTR {
    const Texels texels = fetch(level.corner + n * level.stride, places);
    return (weigh(texels.first, one) + weigh(texels.second, two - one) +
            weigh(texels.third, all(kWholeWeight) - two))
        .shades();
  };
  return row(0) * y.one + row(1) * (y.two - y.one) + row(2) * (all(1.F) - y.two);
}

void draw_sprite(const Exposure& exposure, const Tile& tile, std::size_t index, Blend mode,
                 float* cells) {
  const Quad& quad = exposure.quads[index];
  const Atlas& atlas = exposure.atlas;
  const std::size_t frame =
      static_cast<std::size_t>(quad.figure) - static_cast<std::size_t>(Figure::sprite);
  if (frame >= atlas.frames.size()) return;

  const Outline outline = outline_of(exposure, index);
  const auto after = [&](const Level& larger) {
    return Level(atlas, atlas.mipmaps[static_cast<std::size_t>(larger.smaller)], outline);
  };
  Level level(atlas, atlas.frames[frame], outline);
  while (level.crowding() >= kNextMipmap) level = after(level);

  const Patch patch = patch_of(exposure, tile, index);
  const Box box(outline);
  const Slab across(patch.centre, {outline.cos, outline.sin}, box.across.reach(), kCellSide);
  const Slab down(patch.centre, {-outline.sin, outline.cos}, box.down.reach(), kCellSide);
  const Shades tint = all(shade_of(quad.color)) * all(1.F / (255 * kWholeWeight));
  const auto paint = [&](auto filter) HWY_ATTR {
    const auto visit = [&](float* cell, Floats dx, Floats dy) HWY_ATTR {
      const Pairs at = local(outline, dx, dy);
      blend(mode, cell, filter(at) * (tint * (box.across(at.x) * box.down(at.y))));
    };
    for_each_vector(cells, patch, visit, across, down);
  };

  if (level.crowding() <= kLastBilinear) {
    return paint([&](Pairs at) HWY_ATTR { return bilinear(level, at); });
  }
  const float fade = (level.crowding() - kWidestBox) / (kNextMipmap - kWidestBox);
  const Level next = fade > 0 ? after(level) : level;
  paint([&](Pairs at) HWY_ATTR {
    const Shades sharp = box_mean(level, at);
    return fade > 0 ? sharp * all(1 - fade) + box_mean(next, at) * all(fade) : sharp;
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
