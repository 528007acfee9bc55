// Fetches neighbouring texels from the atlas for each lane, and sums them along the row.

#if defined(MOTE_RASTER_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_RASTER_TEXELS_INL
#undef MOTE_RASTER_TEXELS_INL
#else
#define MOTE_RASTER_TEXELS_INL
#endif

#include "base/gather-inl.hpp"
#include "render/cpu/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

/// For each lane, a texel and the two to its right.
HWY_INLINE WordTriples fetch_texels(const Color* row, const std::uint32_t* offsets) {
  return gather_triples([&](std::size_t lane) { return row + offsets[lane]; });
}

/// The four texels of a bilinear sample, for each lane.
struct BilinearTaps {
  Words upper_left, upper_right, lower_left, lower_right;
};

#if HWY_TARGET == HWY_AVX3

/// A cell that samples at most one texel per pixel needs a square of at most this many a side.
inline constexpr std::uint32_t kWindowSide = 7;

/// Loads that square into four registers, and shuffles the taps out of them. `x` and `y` count from
/// its corner. This reads one more column.
HWY_INLINE BilinearTaps fetch_from_window(const Color* corner, std::size_t stride, Words x,
                                          Words y) {
  const hn::Half<WordTag> half;
  const auto row = [&](std::size_t n) HWY_ATTR {
    return hn::LoadU(half, reinterpret_cast<const std::uint32_t*>(corner + n * stride));
  };
  const Words rows[] = {hn::Combine(kWords, row(1), row(0)), hn::Combine(kWords, row(3), row(2)),
                        hn::Combine(kWords, row(5), row(4)), hn::ZeroExtendVector(kWords, row(6))};
  const auto at = [&](Words index, Words in_row) HWY_ATTR {
    const auto low = (in_row < splat(32U)).raw;
    const __m512i first = _mm512_mask2_permutex2var_epi32(rows[0].raw, index.raw, low, rows[1].raw);
    return Words{
        _mm512_mask2_permutex2var_epi32(rows[2].raw, first, _knot_mask16(low), rows[3].raw)};
  };
  const Words upper = hn::ShiftLeft<3>(y) + x;
  const Words lower = upper + splat(8U);
  return {at(upper, upper), at(upper + splat(1U), upper), at(lower, lower),
          at(lower + splat(1U), lower)};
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

/// A weight for each lane, ready to multiply two channels at once.
struct TexelWeight {
#if HWY_TARGET == HWY_SCALAR
  HWY_INLINE explicit TexelWeight(Words weight) : bits(weight) {}

  [[nodiscard]] HWY_INLINE TexelSum times(Words texel) const {
    const Words even = splat(0x00ff00ffU);
    return {(texel & even) * bits, (hn::ShiftRight<8>(texel) & even) * bits};
  }
#else  // multiplying 16-bit lanes takes half the time
  HWY_INLINE explicit TexelWeight(Words weight) : bits(weight | hn::ShiftLeft<16>(weight)) {}

  [[nodiscard]] HWY_INLINE TexelSum times(Words texel) const {
    const hn::Repartition<std::uint16_t, WordTag> halves;
    const auto weight = hn::BitCast(halves, bits);
    return {hn::BitCast(kWords, hn::BitCast(halves, texel & splat(0x00ff00ffU)) * weight),
            hn::BitCast(kWords, hn::ShiftRight<8>(hn::BitCast(halves, texel)) * weight)};
  }
#endif

  Words bits;
};

HWY_INLINE TexelSum operator+(const TexelSum& a, const TexelSum& b) {
  return {a.red_blue + b.red_blue, a.green_alpha + b.green_alpha};
}

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
