// Fetches neighbouring texels from the atlas for each lane, and sums them along the row.

#if defined(MOTE_RASTER_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_TEXELS_INL
#undef MOTE_RASTER_TEXELS_INL
#else
#define MOTE_RASTER_TEXELS_INL
#endif

#include <cstring>

#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// For each lane, a texel and the two to its right.
struct Texels {
  Words first, second, third;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Texels fetch_texels(const Color* row, const std::uint32_t* offsets) {
  std::uint32_t words[3];
  std::memcpy(words, row + offsets[0], sizeof words);
  return {splat(words[0]), splat(words[1]), splat(words[2])};
}

#else

/// Loads the four texels at offsets[4 * n] into 128-bit block n of the vector.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Color* row, const std::uint32_t* offsets) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    return hn::BitCast(tag,
                       hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(row + *offsets)));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, row, offsets + hn::MaxLanes(half)),
                       load_blocks(half, row, offsets));
  }
}

/// One plain load per lane and a transpose cost less than a single gather. This reads a fourth
/// texel too.
HWY_INLINE Texels fetch_texels(const Color* row, const std::uint32_t* offsets) {
  const Words a = load_blocks(kWords, row, offsets);
  const Words b = load_blocks(kWords, row, offsets + 1);
  const Words c = load_blocks(kWords, row, offsets + 2);
  const Words d = load_blocks(kWords, row, offsets + 3);
  const Words low_ac = hn::InterleaveLower(kWords, a, c);
  const Words low_bd = hn::InterleaveLower(kWords, b, d);
  return {hn::InterleaveLower(kWords, low_ac, low_bd), hn::InterleaveUpper(kWords, low_ac, low_bd),
          hn::InterleaveLower(kWords, hn::InterleaveUpper(kWords, a, c),
                              hn::InterleaveUpper(kWords, b, d))};
}

#endif

/// The filter weights along a row are integers that add up to this.
inline constexpr std::uint32_t kWeightSum = 256;

/// A weighted sum of texels, with two 16-bit channels per word.
struct TexelSum {
  Words red_blue, green_alpha;

  [[nodiscard]] HWY_INLINE ColorLanes to_colors() const {
    return {to_floats(red_blue & splat(0xffffU)), to_floats(green_alpha & splat(0xffffU)),
            to_floats(hn::ShiftRight<16>(red_blue)), to_floats(hn::ShiftRight<16>(green_alpha))};
  }
};

HWY_INLINE TexelSum weighted(Words texel, Words weight) {
  const Words even = splat(0x00ff00ffU);
  return {(texel & even) * weight, (hn::ShiftRight<8>(texel) & even) * weight};
}

HWY_INLINE TexelSum operator+(const TexelSum& a, const TexelSum& b) {
  return {a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
