// Reads the atlas: a few neighbouring texels for each lane, mixed along the row.

#if defined(MOTE_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TEXELS_INL
#undef MOTE_TEXELS_INL
#else
#define MOTE_TEXELS_INL
#endif

#include <cstring>

#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// For each lane, a texel and the two to its right.
struct Texels {
  Words first, second, third;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Texels fetch(const Color* row, const std::uint32_t* places) {
  std::uint32_t words[3];
  std::memcpy(words, row + places[0], sizeof words);
  return {splat(words[0]), splat(words[1]), splat(words[2])};
}

#else

/// Block n of the vector is the four texels from places[4 * n].
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Color* row, const std::uint32_t* places) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag, hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(row + *places)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, row, places + hn::MaxLanes(half)),
                       load_blocks(half, row, places));
  }
}

/// One plain load for each lane and a transposition cost less than a single gather. It reads a
/// fourth texel too.
HWY_INLINE Texels fetch(const Color* row, const std::uint32_t* places) {
  const Words a = load_blocks(kWords, row, places);
  const Words b = load_blocks(kWords, row, places + 1);
  const Words c = load_blocks(kWords, row, places + 2);
  const Words d = load_blocks(kWords, row, places + 3);
  const Words near_ac = hn::InterleaveLower(kWords, a, c);
  const Words near_bd = hn::InterleaveLower(kWords, b, d);
  return {hn::InterleaveLower(kWords, near_ac, near_bd),
          hn::InterleaveUpper(kWords, near_ac, near_bd),
          hn::InterleaveLower(kWords, hn::InterleaveUpper(kWords, a, c),
                              hn::InterleaveUpper(kWords, b, d))};
}

#endif

/// The weights along a row are whole numbers that add up to this.
inline constexpr std::uint32_t kWholeWeight = 256;

/// A weighted sum of texels, with two channels of 16 bits to a word.
struct TexelSum {
  Words red_blue, green_alpha;

  [[nodiscard]] HWY_INLINE Shades shades() const {
    return {to_floats(red_blue & splat(0xffffU)), to_floats(green_alpha & splat(0xffffU)),
            to_floats(hn::ShiftRight<16>(red_blue)), to_floats(hn::ShiftRight<16>(green_alpha))};
  }
};

HWY_INLINE TexelSum weigh(Words texel, Words weight) {
  const Words even = splat(0x00ff00ffU);
  return {(texel & even) * weight, (hn::ShiftRight<8>(texel) & even) * weight};
}

HWY_INLINE TexelSum operator+(const TexelSum& a, const TexelSum& b) {
  return {a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
