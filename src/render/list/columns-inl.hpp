// Converts between records, such as quads and vertices, and vectors that hold one word of each.

#if defined(MOTE_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_COLUMNS_INL
#undef MOTE_COLUMNS_INL
#else
#define MOTE_COLUMNS_INL
#endif

#include <cstring>

#include "base/simd-inl.hpp"
#include "mote/draw_list.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

/// Four consecutive words of each record.
struct Columns {
  Floats first, second, third, fourth;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Columns load_columns(const Quad* quads, std::size_t offset) {
  float words[4];
  std::memcpy(words, reinterpret_cast<const char*>(quads) + offset, sizeof words);
  return {splat(words[0]), splat(words[1]), splat(words[2]), splat(words[3])};
}

HWY_INLINE void store_columns(const Columns& columns, std::byte* to, std::size_t /*stride*/) {
  const float words[] = {hn::GetLane(columns.first), hn::GetLane(columns.second),
                         hn::GetLane(columns.third), hn::GetLane(columns.fourth)};
  std::memcpy(to, words, sizeof words);
}

#else

/// Block n of the vector is four words of quads[4 * n].
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Quad* quads, std::size_t offset) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag,
                       hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(quads) + offset));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, quads + hn::MaxLanes(half), offset),
                       load_blocks(half, quads, offset));
  }
}

/// Transposes each 4 x 4 block of words.
HWY_INLINE Columns transposed(const Columns& rows) {
  const auto [a, b, c, d] = rows;
  const Floats2 low{hn::InterleaveLower(kFloats, a, c), hn::InterleaveLower(kFloats, b, d)};
  const Floats2 high{hn::InterleaveUpper(kFloats, a, c), hn::InterleaveUpper(kFloats, b, d)};
  return {hn::InterleaveLower(kFloats, low.x, low.y), hn::InterleaveUpper(kFloats, low.x, low.y),
          hn::InterleaveLower(kFloats, high.x, high.y),
          hn::InterleaveUpper(kFloats, high.x, high.y)};
}

/// Plain loads and a transposition cost much less than gathers.
HWY_INLINE Columns load_columns(const Quad* quads, std::size_t offset) {
  return transposed({load_blocks(kFloats, quads, offset), load_blocks(kFloats, quads + 1, offset),
                     load_blocks(kFloats, quads + 2, offset),
                     load_blocks(kFloats, quads + 3, offset)});
}

/// Stores block n of the vector at `to + 4 * n * stride`.
template <class Tag>
HWY_INLINE void store_blocks(Tag /*tag*/, hn::Vec<Tag> blocks, std::byte* to, std::size_t stride) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    hn::StoreU(hn::BitCast(bytes, blocks), bytes, reinterpret_cast<std::uint8_t*>(to));
  } else {
    const hn::Half<Tag> half;
    store_blocks(half, hn::LowerHalf(half, blocks), to, stride);
    store_blocks(half, hn::UpperHalf(half, blocks), to + hn::MaxLanes(half) * stride, stride);
  }
}

HWY_INLINE void store_columns(const Columns& columns, std::byte* to, std::size_t stride) {
  const Columns rows = transposed(columns);
  store_blocks(kFloats, rows.first, to, stride);
  store_blocks(kFloats, rows.second, to + stride, stride);
  store_blocks(kFloats, rows.third, to + 2 * stride, stride);
  store_blocks(kFloats, rows.fourth, to + 3 * stride, stride);
}

#endif

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
