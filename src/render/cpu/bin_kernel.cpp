// Binning: computes the range of cells that each quad may touch, and selects the quads that touch a
// range of cells.

#include <algorithm>
#include <cstddef>

#include "base/dispatch.hpp"
#include "render/cpu/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/cpu/bin_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

namespace {

/// A quad in each lane, in pixels.
struct QuadLanes {
  Floats x, y, width, height;
  Floats2 direction;
  Words color, figure;

  [[nodiscard]] HWY_INLINE Mask is(Figure wanted) const {
    return hn::RebindMask(kFloats, figure == splat(static_cast<std::uint32_t>(wanted)));
  }
  [[nodiscard]] HWY_INLINE Mask is_below(Figure limit) const {
    return hn::RebindMask(kFloats,
                          as_ints(figure) < as_ints(splat(static_cast<std::uint32_t>(limit))));
  }
};

/// Loads the quads from `first` on. Lanes past the end of the list repeat its last quad.
HWY_INLINE QuadLanes load_quads(std::span<const Quad> quads, std::size_t first,
                                const RasterView& view) {
  static_assert(sizeof(Quad) == 24);
  const auto last_lane = static_cast<std::int32_t>(std::min(quads.size() - first, kLanes) - 1);
  const Ints indices = hn::Min(hn::Iota(kInts, 0), hn::Set(kInts, last_lane)) * hn::Set(kInts, 6);
  const auto* const words = reinterpret_cast<const std::uint32_t*>(&quads[first]);
  const auto member = [&](std::size_t offset) HWY_ATTR {
    const std::size_t word = offset / sizeof(std::uint32_t);
    return hn::GatherIndex(kWords, words + word, indices);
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

/// A bounding box of the centres of all the pixels that a quad touches.
struct BoundsLanes {
  Floats2 low, high;
  Mask visible;
};

HWY_INLINE BoundsLanes around(const QuadLanes& quad, Floats2 half_size, Mask visible) {
  return {{quad.x - half_size.x, quad.y - half_size.y},
          {quad.x + half_size.x, quad.y + half_size.y},
          visible};
}

/// The bounds of figures and sprites.
HWY_INLINE BoundsLanes box_bounds(const QuadLanes& quad) {
  const Mask figure = quad.is_below(Figure::ribbon);
  const Mask sprite = hn::Not(quad.is_below(Figure::sprite));
  const Mask glow = quad.is(Figure::glow);
  const Mask round = hn::And(quad.width == quad.height, hn::Or(glow, quad.is(Figure::circle)));
  const Floats cos = hn::IfThenElse(round, splat(1.F), hn::Abs(quad.direction.x));
  const Floats sin = hn::IfThenZeroElse(round, hn::Abs(quad.direction.y));

  const Floats min_size = hn::IfThenElse(glow, splat(kMinGlowSize), splat(1.F));
  const Mask rectangular = hn::Or(quad.is(Figure::square), sprite);
  const Floats edge_width =
      hn::IfThenZeroElse(glow, hn::IfThenElse(rectangular, cos + sin, splat(kRoundEdgeWidth)));
  const Floats half_width = (max_exact(quad.width, min_size) + edge_width) * splat(0.5F);
  const Floats half_height = (max_exact(quad.height, min_size) + edge_width) * splat(0.5F);

  const auto valid = [](Floats side) HWY_ATTR {
    return hn::And(side > splat(kMinQuadSize), side < splat(kMaxQuadSize));
  };
  const Mask drawn =
      hn::And(hn::Or(figure, sprite), hn::RebindMask(kFloats, quad.color != splat(0U)));
  return around(quad, {half_width * cos + half_height * sin, half_width * sin + half_height * cos},
                hn::And(drawn, hn::And(valid(quad.width), valid(quad.height))));
}

HWY_INLINE BoundsLanes section_bounds(const QuadLanes& quad, Floats2 chord) {
  // A joint that may be cut square can extend in any direction.
  const Floats along = quad.direction.x * chord.x + quad.direction.y * chord.y;
  const Mask sharp =
      along * along <= splat(kSharpJointCosSquared) * (chord.x * chord.x + chord.y * chord.y) +
                           splat(kSharpJointSlack);

  const Floats half = max_exact(quad.width, splat(1.F)) * splat(0.5F);
  const Mask valid = hn::And(quad.width >= zero(),
                             hn::Abs(quad.x) + hn::Abs(quad.y) + quad.width < splat(kMaxQuadSize));
  return around(
      quad,
      {half * hn::IfThenElse(sharp, splat(1.F), hn::Abs(quad.direction.y)) + splat(kRibbonMargin),
       half * hn::IfThenElse(sharp, splat(1.F), hn::Abs(quad.direction.x)) + splat(kRibbonMargin)},
      hn::And(valid, hn::Or(quad.is(Figure::ribbon), quad.is(Figure::ribbon_end))));
}

/// Replaces the bounds in the lanes of `segments` with those of the ribbon segments there.
HWY_INLINE void bound_segments(const QuadLanes& from, const QuadLanes& to, Mask segments,
                               BoundsLanes& bounds) {
  const Floats2 chord{to.x - from.x, to.y - from.y};
  const BoundsLanes a = section_bounds(from, chord);
  const BoundsLanes b = section_bounds(to, chord);
  bounds.low = {hn::IfThenElse(segments, min_exact(a.low.x, b.low.x), bounds.low.x),
                hn::IfThenElse(segments, min_exact(a.low.y, b.low.y), bounds.low.y)};
  bounds.high = {hn::IfThenElse(segments, max_exact(a.high.x, b.high.x), bounds.high.x),
                 hn::IfThenElse(segments, max_exact(a.high.y, b.high.y), bounds.high.y)};
  const Mask drawn = hn::And(from.width + to.width > splat(kMinQuadSize),
                             hn::RebindMask(kFloats, (from.color | to.color) != splat(0U)));
  bounds.visible =
      hn::Or(bounds.visible, hn::And(hn::And(segments, drawn), hn::And(a.visible, b.visible)));
}

/// The cells that contain the pixel centres from `low` to `high`. Clears `visible` if they are all
/// outside the picture.
HWY_INLINE Words to_extent(Floats low, Floats high, int pixels, Mask& visible) {
  static_assert(kCellSize == 4);
  const Floats first = low + splat(0.5F);
  const Floats last = high - splat(0.5F);
  const Floats end = splat(static_cast<float>(pixels));
  visible = hn::And(visible, hn::And(first < end, last >= zero()));
  const Floats limit = end - splat(1.F);
  const Words first_pixel = to_words(min_exact(max_exact(first, zero()), limit));
  const Words last_pixel = to_words(min_exact(max_exact(last, zero()), limit));
  return hn::ShiftRight<2>(first_pixel) | hn::ShiftLeft<16>(hn::ShiftRight<2>(last_pixel));
}

void compute_bounds(std::span<const Quad> quads, std::size_t begin, std::size_t end,
                    const RasterView& view, const QuadBounds& bounds, bool shaded) {
  for (std::size_t i = begin; i < end; i += kLanes) {
    QuadLanes quad = load_quads(quads, i, view);
    if (shaded) quad.color = splat(1U);
    BoundsLanes box = box_bounds(quad);
    const Mask segments = hn::And(quad.is(Figure::ribbon),
                                  hn::FirstN(kFloats, std::min(quads.size() - 1 - i, kLanes)));
    if (!hn::AllFalse(kFloats, segments)) {
      bound_segments(quad, load_quads(quads, i + 1, view), segments, box);
    }
    if (shaded) {
      const Floats margin = splat(kSnapMargin);
      box.low = {box.low.x - margin, box.low.y - margin};
      box.high = {box.high.x + margin, box.high.y + margin};
    }
    const Words x_extent = to_extent(box.low.x, box.high.x, view.width, box.visible);
    const Words y_extent = to_extent(box.low.y, box.high.y, view.height, box.visible);
    store(bounds.x + i, x_extent);
    store(bounds.y + i,
          hn::IfThenElse(hn::RebindMask(kWords, box.visible), y_extent, splat(kEmptyExtent)));
    store(bounds.cos + i, quad.direction.x);
    store(bounds.sin + i, quad.direction.y);
  }
}

std::size_t select_quads(const std::uint32_t* extents, std::size_t count, std::uint32_t first,
                         std::uint32_t last, std::uint32_t* found) {
  const auto hits = [&](std::size_t i) HWY_ATTR {
    const Words extent = hn::LoadU(kWords, extents + i);
    const auto misses = hn::Or(as_ints(extent & splat(0xffffU)) > as_ints(splat(last)),
                               as_ints(hn::ShiftRight<16>(extent)) < as_ints(splat(first)));
    return mask_bits(hn::RebindMask(kFloats, misses)) ^ kAllLanes;
  };
  std::size_t total = 0;
  Words base = splat(0U);
  const auto append = [&](std::uint32_t bits) HWY_ATTR {
    if (found != nullptr) hn::StoreU(LaneCompactor(bits).lanes() + base, kWords, found + total);
    total += count_bits(bits);
    base = base + splat(std::uint32_t{kLanes});
  };
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) append(hits(i));
  if (i < count) append(hits(i) & ((1U << (count - i)) - 1));
  return total;
}

}  // namespace
}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::render {

HWY_EXPORT(compute_bounds);
HWY_EXPORT(select_quads);

BoundsKernel bounds_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(compute_bounds), cap); }
SelectKernel select_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(select_quads), cap); }

}  // namespace mote::render
#endif
