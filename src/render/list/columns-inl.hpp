// Converts between records, such as quads and vertices, and vectors that hold one word of each.

#if defined(MOTE_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_COLUMNS_INL
#undef MOTE_COLUMNS_INL
#else
#define MOTE_COLUMNS_INL
#endif

#include <cstring>

#include "base/gather-inl.hpp"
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

template <std::size_t kParts>
HWY_INLINE void store_records(const Columns (&parts)[kParts], std::size_t part_bytes, void* to) {
  for (std::size_t k = 0; k < kParts; ++k) {
    const float words[] = {hn::GetLane(parts[k].first), hn::GetLane(parts[k].second),
                           hn::GetLane(parts[k].third), hn::GetLane(parts[k].fourth)};
    std::memcpy(static_cast<std::byte*>(to) + k * part_bytes, words, sizeof words);
  }
}

#else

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
  const auto blocks = [&](std::size_t first) HWY_ATTR {
    const auto address = [&](std::size_t lane) {
      return reinterpret_cast<const std::byte*>(quads + lane) + offset;
    };
    return gather_blocks(kFloats, address, first);
  };
  return transposed({blocks(0), blocks(1), blocks(2), blocks(3)});
}

/// Stores one 128-bit block of a vector.
template <class Tag>
HWY_INLINE void store_block(Tag /*tag*/, hn::Vec<Tag> blocks, std::size_t block, std::byte* to) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    hn::StoreU(hn::BitCast(bytes, blocks), bytes, reinterpret_cast<std::uint8_t*>(to));
  } else {
    const hn::Half<Tag> half;
    constexpr std::size_t kHalf = hn::MaxLanes(Tag()) / 8;
    store_block(half, block < kHalf ? hn::LowerHalf(half, blocks) : hn::UpperHalf(half, blocks),
                block % kHalf, to);
  }
}

/// Writes a record for each lane, whose parts begin `part_bytes` apart and may overlap. The stores
/// go in order of address, as write-combined memory needs.
template <std::size_t kParts>
HWY_INLINE void store_records(const Columns (&parts)[kParts], std::size_t part_bytes, void* to) {
  Floats rows[kParts][4];
  HWY_UNROLL(5)
  for (std::size_t k = 0; k < kParts; ++k) {
    const auto [a, b, c, d] = transposed(parts[k]);
    rows[k][0] = a;
    rows[k][1] = b;
    rows[k][2] = c;
    rows[k][3] = d;
  }
  auto* record = static_cast<std::byte*>(to);
  HWY_UNROLL(16)
  for (std::size_t lane = 0; lane < kLanes; ++lane, record += (kParts - 1) * part_bytes + 16) {
    HWY_UNROLL(5)
    for (std::size_t k = 0; k < kParts; ++k) {
      store_block(kFloats, rows[k][lane % 4], lane / 4, record + k * part_bytes);
    }
  }
}

#endif

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
