// Finds which cells each quad may touch, and which quads touch a range of cells.

#include <algorithm>
#include <cstddef>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/bin_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

// Beyond this, squares of lengths in pixels could overflow.
constexpr float kLargestQuad = 1e15F;

// How far the blur of a ribbon's sides and ends may reach past its corners, in pixels.
constexpr float kRibbonFringe = 1.25F;

/// A quad in each lane, in pixels.
struct Quads {
  Floats x, y, width, height;
  Floats2 along;
  Words color, figure;

  [[nodiscard]] HWY_INLINE Mask is(Figure wanted) const {
    return hn::RebindMask(kFloats, figure == splat(static_cast<std::uint32_t>(wanted)));
  }
  [[nodiscard]] HWY_INLINE Mask is_below(Figure limit) const {
    return hn::RebindMask(kFloats,
                          as_ints(figure) < as_ints(splat(static_cast<std::uint32_t>(limit))));
  }
};

/// The quads from `first` on. Lanes past the end of the list repeat its last quad.
HWY_INLINE Quads load_quads(std::span<const Quad> quads, std::size_t first, const View& view) {
  static_assert(sizeof(Quad) == 24);
  const auto last_lane = static_cast<std::int32_t>(std::min(quads.size() - first, kLanes) - 1);
  const Ints places = hn::Min(hn::Iota(kInts, 0), hn::Set(kInts, last_lane)) * hn::Set(kInts, 6);
  const auto* const words = reinterpret_cast<const std::uint32_t*>(&quads[first]);
  const auto member = [&](std::size_t offset) HWY_ATTR {
    return hn::GatherIndex(kWords, words + offset / sizeof(std::uint32_t), places);
  };
  const Floats scale = splat(view.scale);
  const Words last_word = member(offsetof(Quad, rotation));
  const Floats height = as_floats(member(offsetof(Quad, height))) * scale;
  const Mask figure =
      hn::RebindMask(kFloats, as_ints(hn::ShiftRight<16>(last_word)) <
                                  as_ints(splat(static_cast<std::uint32_t>(Figure::sprite))));
  return {as_floats(member(offsetof(Quad, x))) * scale + splat(view.origin.x),
          as_floats(member(offsetof(Quad, y))) * scale + splat(view.origin.y),
          as_floats(member(offsetof(Quad, width))) * scale,
          hn::IfThenElse(figure, height, hn::Abs(height)),
          cos_sin(to_floats(last_word & splat(0xffffU)) * splat(0x1p-16F)),
          member(offsetof(Quad, color)),
          hn::ShiftRight<16>(last_word)};
}

/// A box that holds the centres of all the pixels that are touched.
struct Bounds {
  Floats2 low, high;
  Mask seen;
};

HWY_INLINE Bounds around(const Quads& quad, Floats2 reach, Mask seen) {
  return {{quad.x - reach.x, quad.y - reach.y}, {quad.x + reach.x, quad.y + reach.y}, seen};
}

/// For figures and sprites.
HWY_INLINE Bounds box_bounds(const Quads& quad) {
  const Mask figure = quad.is_below(Figure::ribbon);
  const Mask sprite = hn::Not(quad.is_below(Figure::sprite));
  const Mask glow = quad.is(Figure::glow);
  const Mask round = hn::And(quad.width == quad.height, hn::Or(glow, quad.is(Figure::circle)));
  const Floats cos = hn::IfThenElse(round, splat(1.F), hn::Abs(quad.along.x));
  const Floats sin = hn::IfThenZeroElse(round, hn::Abs(quad.along.y));

  const Floats least = hn::IfThenElse(glow, splat(kSmallestGlow), splat(1.F));
  const Mask cornered = hn::Or(quad.is(Figure::square), sprite);
  const Floats blur =
      hn::IfThenZeroElse(glow, hn::IfThenElse(cornered, cos + sin, splat(kRoundBlur)));
  const Floats half_width = (max_exact(quad.width, least) + blur) * splat(0.5F);
  const Floats half_height = (max_exact(quad.height, least) + blur) * splat(0.5F);

  const auto sound = [](Floats side) HWY_ATTR {
    return hn::And(side > splat(1e-6F), side < splat(kLargestQuad));
  };
  const Mask shown =
      hn::And(hn::Or(figure, sprite), hn::RebindMask(kFloats, quad.color != splat(0U)));
  return around(quad, {half_width * cos + half_height * sin, half_width * sin + half_height * cos},
                hn::And(shown, hn::And(sound(quad.width), sound(quad.height))));
}

HWY_INLINE Bounds section_bounds(const Quads& quad, Floats2 chord) {
  // One that may be cut square, with a margin for rounding, may reach out in any direction.
  const Floats along = quad.along.x * chord.x + quad.along.y * chord.y;
  const Floats least = splat(1.5F * kSharpestJoint * kSharpestJoint);
  const Mask sharp =
      along * along <= least * (chord.x * chord.x + chord.y * chord.y) + splat(1e-4F);

  const Floats half = max_exact(quad.width, splat(1.F)) * splat(0.5F);
  const Mask sound = hn::And(quad.width >= zero(),
                             hn::Abs(quad.x) + hn::Abs(quad.y) + quad.width < splat(kLargestQuad));
  return around(
      quad,
      {half * hn::IfThenElse(sharp, splat(1.F), hn::Abs(quad.along.y)) + splat(kRibbonFringe),
       half * hn::IfThenElse(sharp, splat(1.F), hn::Abs(quad.along.x)) + splat(kRibbonFringe)},
      hn::And(sound, hn::Or(quad.is(Figure::ribbon), quad.is(Figure::ribbon_end))));
}

/// Puts the bounds of pieces of ribbon into the lanes of `pieces`.
HWY_INLINE void bound_pieces(const Quads& from, const Quads& to, Mask pieces, Bounds& bounds) {
  const Floats2 chord{to.x - from.x, to.y - from.y};
  const Bounds a = section_bounds(from, chord);
  const Bounds b = section_bounds(to, chord);
  bounds.low = {hn::IfThenElse(pieces, min_exact(a.low.x, b.low.x), bounds.low.x),
                hn::IfThenElse(pieces, min_exact(a.low.y, b.low.y), bounds.low.y)};
  bounds.high = {hn::IfThenElse(pieces, max_exact(a.high.x, b.high.x), bounds.high.x),
                 hn::IfThenElse(pieces, max_exact(a.high.y, b.high.y), bounds.high.y)};
  const Mask shown = hn::And(from.width + to.width > splat(1e-6F),
                             hn::RebindMask(kFloats, (from.color | to.color) != splat(0U)));
  bounds.seen = hn::Or(bounds.seen, hn::And(hn::And(pieces, shown), hn::And(a.seen, b.seen)));
}

/// The cells that hold the centres of the pixels from `low` to `high`.
HWY_INLINE Words extent(Floats low, Floats high, int pixels, Mask& seen) {
  static_assert(kCellSide == 4);
  const Floats first = low + splat(0.5F);
  const Floats last = high - splat(0.5F);
  const Floats end = splat(static_cast<float>(pixels));
  seen = hn::And(seen, hn::And(first < end, last >= zero()));
  const Floats limit = end - splat(1.F);
  const Words first_pixel = to_words(min_exact(max_exact(first, zero()), limit));
  const Words last_pixel = to_words(min_exact(max_exact(last, zero()), limit));
  return hn::ShiftRight<2>(first_pixel) | hn::ShiftLeft<16>(hn::ShiftRight<2>(last_pixel));
}

void measure(std::span<const Quad> quads, std::size_t begin, std::size_t end, const View& view,
             const Footprints& footprints) {
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Quads quad = load_quads(quads, i, view);
    Bounds bounds = box_bounds(quad);
    const Mask pieces = hn::And(quad.is(Figure::ribbon),
                                hn::FirstN(kFloats, std::min(quads.size() - 1 - i, kLanes)));
    if (!hn::AllFalse(kFloats, pieces)) {
      bound_pieces(quad, load_quads(quads, i + 1, view), pieces, bounds);
    }
    const Words across = extent(bounds.low.x, bounds.high.x, view.width, bounds.seen);
    const Words down = extent(bounds.low.y, bounds.high.y, view.height, bounds.seen);
    store(footprints.across + i, across);
    store(footprints.down + i,
          hn::IfThenElse(hn::RebindMask(kWords, bounds.seen), down, splat(kEmptyExtent)));
    store(footprints.cos + i, quad.along.x);
    store(footprints.sin + i, quad.along.y);
  }
}

std::size_t select_quads(const std::uint32_t* extents, std::size_t count, std::uint32_t first,
                         std::uint32_t last, std::uint32_t* found) {
  std::size_t total = 0;
  Words places = hn::Iota(kWords, 0);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words extent = hn::LoadU(kWords, extents + i);
    const auto misses = hn::Or(as_ints(extent & splat(0xffffU)) > as_ints(splat(last)),
                               as_ints(hn::ShiftRight<16>(extent)) < as_ints(splat(first)));
    const std::uint32_t real = count - i < kLanes ? (1U << (count - i)) - 1 : kAllLanes;
    const std::uint32_t bits = ~mask_bits(hn::RebindMask(kFloats, misses)) & real;
    if (found != nullptr) LaneCompactor(bits).store(found + total, places);
    total += count_bits(bits);
    places = places + splat(std::uint32_t{kLanes});
  }
  return total;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(measure);
HWY_EXPORT(select_quads);

MeasureKernel measure_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(measure), cap); }
SelectKernel select_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(select_quads), cap); }

}  // namespace mote
#endif
