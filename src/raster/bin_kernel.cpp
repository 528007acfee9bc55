// Finds which cells each quad may touch, and which quads touch a range of cells.

#include <algorithm>
#include <cstddef>

#include "dispatch.hpp"
#include "raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bin_kernel.cpp"
#include <hwy/foreach_target.h>

#include "lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

constexpr std::uint32_t kEmptyExtent = 0xffff;  // its first cell lies after its last

// Beyond this, squares of lengths in pixels could overflow.
constexpr float kLargestQuad = 1e15F;

/// The cells that hold the centres of the pixels within `reach` of `centre`.
HWY_INLINE Words extent(Floats centre, Floats reach, int pixels, Mask& seen) {
  const Floats first = centre - reach + all(0.5F);
  const Floats last = centre + reach - all(0.5F);
  const Floats end = all(static_cast<float>(pixels));
  seen = hn::And(seen, hn::And(first < end, last >= zero()));
  const Floats limit = end - all(1.F);
  const Words first_pixel = to_words(lesser(greater(first, zero()), limit));
  const Words last_pixel = to_words(lesser(greater(last, zero()), limit));
  return hn::ShiftRight<2>(first_pixel) | hn::ShiftLeft<16>(hn::ShiftRight<2>(last_pixel));
}

void measure(const Quad* quads, std::size_t begin, std::size_t end, const View& view,
             const Footprints& footprints) {
  static_assert(kCellSide == 4 && sizeof(Quad) == 24);
  const Floats scale = all(view.scale);
  for (std::size_t i = begin; i < end; i += kLanes) {
    const auto last_lane = static_cast<std::int32_t>(std::min(end - i, kLanes) - 1);
    const Ints places = hn::Min(hn::Iota(kInts, 0), hn::Set(kInts, last_lane)) * hn::Set(kInts, 6);
    const auto* const words = reinterpret_cast<const std::uint32_t*>(quads + i);
    const auto member = [&](std::size_t offset) HWY_ATTR {
      return hn::GatherIndex(kWords, words + offset / sizeof(std::uint32_t), places);
    };
    const Floats x = as_floats(member(offsetof(Quad, x))) * scale + all(view.origin.x);
    const Floats y = as_floats(member(offsetof(Quad, y))) * scale + all(view.origin.y);
    const Floats width = as_floats(member(offsetof(Quad, width))) * scale;
    const Floats height = as_floats(member(offsetof(Quad, height))) * scale;
    const Words pose = member(offsetof(Quad, rotation));
    const Pairs along = direction(to_floats(pose & all(0xffffU)) * all(0x1p-16F));

    const auto is = [&](Figure figure) HWY_ATTR {
      const Words wanted = all(static_cast<std::uint32_t>(figure));
      return hn::RebindMask(kFloats, hn::ShiftRight<16>(pose) == wanted);
    };
    const Mask glow = is(Figure::glow);
    const Mask round = hn::And(width == height, hn::Or(glow, is(Figure::circle)));
    const Floats cos = hn::IfThenElse(round, all(1.F), hn::Abs(along.x));
    const Floats sin = hn::IfThenZeroElse(round, hn::Abs(along.y));

    const Floats least = hn::IfThenElse(glow, all(kSmallestGlow), all(1.F));
    const Floats blur =
        hn::IfThenZeroElse(glow, hn::IfThenElse(is(Figure::square), cos + sin, all(kRoundBlur)));
    const Floats half_width = (greater(width, least) + blur) * all(0.5F);
    const Floats half_height = (greater(height, least) + blur) * all(0.5F);

    Mask seen = hn::And(hn::And(width > all(1e-6F), height > all(1e-6F)),
                        hn::And(width < all(kLargestQuad), height < all(kLargestQuad)));
    seen = hn::And(seen, hn::RebindMask(kFloats, member(offsetof(Quad, color)) != all(0U)));
    const Words across = extent(x, half_width * cos + half_height * sin, view.width, seen);
    const Words down = extent(y, half_width * sin + half_height * cos, view.height, seen);
    store(footprints.across + i, across);
    store(footprints.down + i,
          hn::IfThenElse(hn::RebindMask(kWords, seen), down, all(kEmptyExtent)));
    store(footprints.cos + i, along.x);
    store(footprints.sin + i, along.y);
  }
}

std::size_t select(const std::uint32_t* extents, std::size_t count, std::uint32_t first,
                   std::uint32_t last, std::uint32_t* found) {
  std::size_t total = 0;
  Words places = hn::Iota(kWords, 0);
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Words extent = hn::LoadU(kWords, extents + i);
    const auto misses = hn::Or(as_ints(extent & all(0xffffU)) > as_ints(all(last)),
                               as_ints(hn::ShiftRight<16>(extent)) < as_ints(all(first)));
    const std::uint32_t real = count - i < kLanes ? (1U << (count - i)) - 1 : kAllLanes;
    const std::uint32_t bits = ~mask_bits(hn::RebindMask(kFloats, misses)) & real;
    if (found != nullptr) Packer(bits).store(found + total, places);
    total += count_bits(bits);
    places = places + all(std::uint32_t{kLanes});
  }
  return total;
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(measure);
HWY_EXPORT(select);

MeasureKernel measure_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(measure), cap); }
SelectKernel select_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(select), cap); }

}  // namespace mote
#endif
