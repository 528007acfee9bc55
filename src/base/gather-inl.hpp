// Gathers neighbouring words for each lane.

#if defined(MOTE_GATHER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_GATHER_INL
#undef MOTE_GATHER_INL
#else
#define MOTE_GATHER_INL
#endif

#include <cstring>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// For each lane, a word and the two after it.
struct WordTriples {
  Words first, second, third;
};

#if HWY_TARGET == HWY_SCALAR

template <class AddressOf>
HWY_INLINE WordTriples gather_triples(AddressOf address_of) {
  std::uint32_t words[3];
  std::memcpy(words, address_of(0), sizeof words);
  return {splat(words[0]), splat(words[1]), splat(words[2])};
}

#else

/// Loads four words for lane `first + 4 * n` into 128-bit block n of the vector.
template <class Tag, class AddressOf>
HWY_INLINE hn::Vec<Tag> gather_blocks(Tag tag, AddressOf address_of, std::size_t first) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag,
                       hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(address_of(first))));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, gather_blocks(half, address_of, first + hn::MaxLanes(half)),
                       gather_blocks(half, address_of, first));
  }
}

/// Reads four words at address_of(lane). One plain load per lane and a transpose cost less than a
/// single gather instruction does on many processors.
template <class AddressOf>
HWY_INLINE WordTriples gather_triples(AddressOf address_of) {
  const Words a = gather_blocks(kWords, address_of, 0);
  const Words b = gather_blocks(kWords, address_of, 1);
  const Words c = gather_blocks(kWords, address_of, 2);
  const Words d = gather_blocks(kWords, address_of, 3);
  const Words low_ac = hn::InterleaveLower(kWords, a, c);
  const Words low_bd = hn::InterleaveLower(kWords, b, d);
  return {hn::InterleaveLower(kWords, low_ac, low_bd), hn::InterleaveUpper(kWords, low_ac, low_bd),
          hn::InterleaveLower(kWords, hn::InterleaveUpper(kWords, a, c),
                              hn::InterleaveUpper(kWords, b, d))};
}

#endif

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
