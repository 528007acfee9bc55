// Transposes between vectors and records of four floats, of which there is one for each lane.

#if defined(MOTE_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RECORDS_INL
#undef MOTE_RECORDS_INL
#else
#define MOTE_RECORDS_INL
#endif

#include <cstring>

#include "base/gather-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

/// Four neighbouring floats for each lane.
struct Floats4 {
  Floats2 first, second;
};

#if HWY_TARGET == HWY_SCALAR

template <class AddressOf>
HWY_INLINE Floats4 load_records(AddressOf address_of) {
  float values[4];
  std::memcpy(values, address_of(0), sizeof values);
  return {{splat(values[0]), splat(values[1])}, {splat(values[2]), splat(values[3])}};
}

template <class AddressOf>
HWY_INLINE void store_records(const Floats4& from, AddressOf address_of) {
  const float values[] = {hn::GetLane(from.first.x), hn::GetLane(from.first.y),
                          hn::GetLane(from.second.x), hn::GetLane(from.second.y)};
  std::memcpy(static_cast<void*>(address_of(0)), values, sizeof values);
}

#else

/// Transposes each 128-bit block of the four vectors.
HWY_INLINE Floats4 transpose(Floats a, Floats b, Floats c, Floats d) {
  const Floats low_ac = hn::InterleaveLower(kFloats, a, c);
  const Floats low_bd = hn::InterleaveLower(kFloats, b, d);
  const Floats high_ac = hn::InterleaveUpper(kFloats, a, c);
  const Floats high_bd = hn::InterleaveUpper(kFloats, b, d);
  return {
      {hn::InterleaveLower(kFloats, low_ac, low_bd), hn::InterleaveUpper(kFloats, low_ac, low_bd)},
      {hn::InterleaveLower(kFloats, high_ac, high_bd),
       hn::InterleaveUpper(kFloats, high_ac, high_bd)}};
}

/// The inverse of gather_blocks().
template <class Tag, class AddressOf>
HWY_INLINE void scatter_blocks(Tag /*tag*/, hn::Vec<Tag> blocks, AddressOf address_of,
                               std::size_t first) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(blocks, Tag(), reinterpret_cast<float*>(address_of(first)));
  } else {
    const hn::Half<Tag> half;
    scatter_blocks(half, hn::LowerHalf(half, blocks), address_of, first);
    scatter_blocks(half, hn::UpperHalf(half, blocks), address_of, first + hn::MaxLanes(half));
  }
}

/// Reads four floats at address_of(lane).
template <class AddressOf>
HWY_INLINE Floats4 load_records(AddressOf address_of) {
  return transpose(gather_blocks(kFloats, address_of, 0), gather_blocks(kFloats, address_of, 1),
                   gather_blocks(kFloats, address_of, 2), gather_blocks(kFloats, address_of, 3));
}

template <class AddressOf>
HWY_INLINE void store_records(const Floats4& from, AddressOf address_of) {
  const Floats4 records = transpose(from.first.x, from.first.y, from.second.x, from.second.y);
  scatter_blocks(kFloats, records.first.x, address_of, 0);
  scatter_blocks(kFloats, records.first.y, address_of, 1);
  scatter_blocks(kFloats, records.second.x, address_of, 2);
  scatter_blocks(kFloats, records.second.y, address_of, 3);
}

#endif

template <class Record>
HWY_INLINE Floats4 gather_records(const Record* records, const std::uint32_t* indices) {
  return load_records([=](std::size_t lane) { return records + indices[lane]; });
}

}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
