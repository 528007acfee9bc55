// What every kernel builds on: vector types, random numbers and elementary functions.
//
// Results must not depend on the instruction set. So nothing here fuses a multiply with an add,
// uses an approximate instruction, or lets Min, Max or Floor decide the sign of a zero that is
// stored.

// Highway includes this once for each target, so the guard toggles.
#if defined(MOTE_SIMD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SIMD_INL
#undef MOTE_SIMD_INL
#else
#define MOTE_SIMD_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <numbers>

#include "base/bit_mask.hpp"
#include "base/random.hpp"

// Inlines a long function in native builds only. WebAssembly is downloaded, so it keeps one copy,
// which the browser inlines where it is hot.
#if HWY_ARCH_WASM
#define MOTE_INLINE_NATIVE HWY_NOINLINE inline
#else
#define MOTE_INLINE_NATIVE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using WordTag = hn::RebindToUnsigned<FloatTag>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Words = hn::Vec<WordTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr FloatTag kFloats;
inline constexpr WordTag kWords;
inline constexpr IntTag kInts;
inline constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
inline constexpr std::uint32_t kAllLanes = (1U << kLanes) - 1;

HWY_INLINE Floats splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Words splat(std::uint32_t value) { return hn::Set(kWords, value); }
HWY_INLINE Floats zero() { return hn::Zero(kFloats); }

// Loads and stores at addresses that are aligned to a vector.
HWY_INLINE Floats load(const float* from) { return hn::Load(kFloats, from); }
HWY_INLINE Words load(const std::uint32_t* from) { return hn::Load(kWords, from); }
HWY_INLINE void store(float* to, Floats value) { hn::Store(value, kFloats, to); }
HWY_INLINE void store(std::uint32_t* to, Words value) { hn::Store(value, kWords, to); }

HWY_INLINE Floats load_unaligned(const float* from) { return hn::LoadU(kFloats, from); }

/// L2 can have several times as many lines in flight as L1.
HWY_INLINE void prefetch_to_l2([[maybe_unused]] const void* address) {
#if defined(__GNUC__) && !HWY_ARCH_WASM
  __builtin_prefetch(address, 0, 2);
#elif HWY_ARCH_X86
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T1);
#endif
}

/// For a loop that writes `count` items at a time, in order. It fetches those of a page later,
/// since the hardware's prefetcher stops at the end of each page.
template <class T>
HWY_INLINE void prefetch_output(const T* to, std::size_t count) {
  HWY_UNROLL(20)
  for (std::size_t byte = 0; byte < count * sizeof(T); byte += 64) {
    prefetch_to_l2(reinterpret_cast<const char*>(to) + 4096 + byte);
  }
}

HWY_INLINE Words as_words(Floats value) { return hn::BitCast(kWords, value); }
HWY_INLINE Floats as_floats(Words bits) { return hn::BitCast(kFloats, bits); }
HWY_INLINE Ints as_ints(Words bits) { return hn::BitCast(kInts, bits); }

/// Converts words, which are read as signed integers.
HWY_INLINE Floats to_floats(Words value) { return hn::ConvertTo(kFloats, as_ints(value)); }

/// Truncates numbers that fit a signed word.
HWY_INLINE Words to_words(Floats value) { return hn::BitCast(kWords, hn::ConvertTo(kInts, value)); }

/// Rounds numbers in [0, 2^23) to the nearest; the result is in the low 23 bits.
HWY_INLINE Words rounded_bits(Floats value) { return as_words(value + splat(0x1p23F)); }

/// Lane i of the mask is bit i of the result.
HWY_INLINE std::uint32_t mask_bits(Mask mask) {
#if HWY_TARGET == HWY_WASM  // where Highway 1.0 does this, and its shuffles, lane by lane
  return static_cast<std::uint32_t>(wasm_i32x4_bitmask(hn::VecFromMask(kFloats, mask).raw));
#else
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(kFloats, mask, bytes);
  return bytes[0] | static_cast<std::uint32_t>(bytes[1]) << 8;
#endif
}

/// The inverse of mask_bits(). Higher bits are ignored.
HWY_INLINE Mask mask_of_bits(std::uint32_t bits) {
  alignas(64) static constexpr std::uint32_t kBits[] = {
      1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  return hn::RebindMask(kFloats, hn::TestBit(splat(bits), load(kBits)));
}

/// The bits of one vector, out of a word that holds those of several.
HWY_INLINE std::uint32_t lane_bits(std::uint32_t word, std::size_t first) {
  return (word >> first) & kAllLanes;
}

// Unlike Min and Max, these give the same zero and the same NaN on every instruction set. x86 and
// WebAssembly define their instructions in this way.
#if HWY_TARGET == HWY_WASM || (HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3)
HWY_INLINE Floats min_exact(Floats a, Floats b) { return hn::Min(a, b); }
HWY_INLINE Floats max_exact(Floats a, Floats b) { return hn::Max(a, b); }
#else
HWY_INLINE Floats min_exact(Floats a, Floats b) { return hn::IfThenElse(a < b, a, b); }
HWY_INLINE Floats max_exact(Floats a, Floats b) { return hn::IfThenElse(a > b, a, b); }
#endif

/// Abs for the hottest loops. For that one, V8 builds the mask anew in every iteration.
HWY_INLINE Floats magnitude(Floats value) {
  return as_floats(as_words(value) & splat(0x7fffffffU));
}

/// Clamps to [-limit, limit], where limit > 0.
HWY_INLINE Floats clamp_abs(Floats value, float limit) {
  return hn::Min(hn::Max(value, splat(-limit)), splat(limit));
}

/// Clamps to [0, 1]. The sign of a zero result depends on the instruction set.
HWY_INLINE Floats saturate(Floats value) { return hn::Min(hn::Max(value, zero()), splat(1.F)); }

/// Stream compaction: moves the lanes whose bit is set to the front, in order. One LaneCompactor
/// serves any number of vectors at one shuffle each, whereas Highway's Compress would compute the
/// order again for each.
class LaneCompactor {
 public:
  HWY_INLINE explicit LaneCompactor(std::uint32_t bits) {
    if constexpr (kByBytes) {
      order_ = as_ints(load(kCompactionBytes.lanes[bits]));
    } else if constexpr (kLanes <= 8) {
      order_ = hn::Load(kInts, kCompactionIndices.lanes[bits]);
    } else {
      const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(bits),
                                     static_cast<std::uint8_t>(bits >> 8)};
      order_ = hn::CompressBits(hn::Iota(kInts, 0), bytes);
    }
  }

  /// The indices of the selected lanes. The remaining lanes are unspecified.
  [[nodiscard]] HWY_INLINE Words lanes() const {
    const Words order = hn::BitCast(kWords, order_);
    return kByBytes ? hn::ShiftRight<26>(order) : order;
  }

  /// Stores a whole vector, at any alignment. What follows the selected lanes is unspecified.
  HWY_INLINE void store(std::uint32_t* to, Words value) const {
    hn::StoreU(packed(kWords, value), kWords, to);
  }
  HWY_INLINE void store(float* to, Floats value) const {
    hn::StoreU(packed(kFloats, value), kFloats, to);
  }

 private:
  static constexpr bool kByBytes = HWY_TARGET == HWY_WASM;

  template <class Tag>
  HWY_INLINE hn::Vec<Tag> packed([[maybe_unused]] Tag tag, hn::Vec<Tag> value) const {
#if HWY_TARGET == HWY_WASM
    return {wasm_i8x16_swizzle(value.raw, order_.raw)};
#else
    return hn::TableLookupLanes(value, hn::IndicesFromVec(tag, order_));
#endif
  }

  Ints order_;
};

/// The first part of mix(). It distributes over xor, so keys that are combined can share it.
HWY_INLINE Words begin_mix(Words x) { return x ^ hn::ShiftRight<16>(x); }

HWY_INLINE Words end_mix(Words x) {
  x = x * splat(kMixFirst);
  x = (x ^ hn::ShiftRight<15>(x)) * splat(kMixSecond);
  return x ^ hn::ShiftRight<15>(x);
}

HWY_INLINE Words mix(Words x) { return end_mix(begin_mix(x)); }

HWY_INLINE Words random_bits(Words seed, RandomStream stream) {
  return stream == RandomStream::lifetime ? seed : mix(seed + splat(salt(stream)));
}

HWY_INLINE Floats random_unit(Words seed, RandomStream stream) {
  return to_floats(hn::ShiftRight<8>(random_bits(seed, stream))) * splat(0x1p-24F);
}

HWY_INLINE Words random_index(Words seed, RandomStream stream, std::uint32_t count) {
  return hn::ShiftRight<20>(hn::ShiftRight<12>(random_bits(seed, stream)) * splat(count));
}

/// Horner's rule; the coefficients start with the highest power's.
template <class... Rest>
HWY_INLINE Floats polynomial(Floats x, float highest, Rest... rest) {
  Floats sum = splat(highest);
  ((sum = sum * x + splat(rest)), ...);
  return sum;
}

struct Floats2 {
  Floats x, y;
};

/// Room for structs of vectors, which runs no constructor. Use it in place of a plain array: for
/// NEON, g++ cannot compile their implicit constructors, which lack the target's attributes.
template <class T, std::size_t kCount>
class UninitializedArray {
 public:
  HWY_INLINE T& operator[](std::size_t i) { return reinterpret_cast<T*>(bytes_)[i]; }

 private:
  alignas(64) std::byte bytes_[kCount * sizeof(T)];
};

/// A vector shorter than a millionth of a pixel has no direction.
inline constexpr float kMinLengthSquared = 1e-12F;

/// d / |d|, or zero if d has no direction.
HWY_INLINE Floats2 normalize(Floats2 d) {
  const Floats squared = d.x * d.x + d.y * d.y;
  const Floats scale = hn::IfThenElseZero(squared > splat(kMinLengthSquared),
                                          splat(1.F) / hn::Sqrt(hn::Max(squared, splat(1e-30F))));
  return {d.x * scale, d.y * scale};
}

HWY_INLINE Floats dot(Floats2 a, Floats2 b) { return a.x * b.x + a.y * b.y; }

HWY_INLINE Floats cross(Floats2 a, Floats2 b) { return a.x * b.y - a.y * b.x; }

HWY_INLINE Floats2 subtract(Floats2 a, Floats2 b) { return {a.x - b.x, a.y - b.y}; }

HWY_INLINE Floats2 scaled(Floats2 v, Floats scale) { return {v.x * scale, v.y * scale}; }

/// a + b * scale.
HWY_INLINE Floats2 add_scaled(Floats2 a, Floats2 b, Floats scale) {
  return {a.x + b.x * scale, a.y + b.y * scale};
}

/// Rotates v by the angle whose cosine and sine are `by`.
HWY_INLINE Floats2 rotate(Floats2 v, Floats2 by) {
  return {v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x};
}

HWY_INLINE Floats2 select(Mask mask, Floats2 yes, Floats2 no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

/// (cos, sin) of an angle given in turns, below 2^20 of them. It is within 2e-7, and exact at
/// multiples of a quarter turn.
MOTE_INLINE_NATIVE Floats2 cos_sin(Floats turns) {
  // Adding 1.5 * 2^23 rounds to a whole number and leaves that number in the low bits.
  const Floats shifted = turns * splat(4.F) + splat(0x1.8p23F);
  const Words quadrant = as_words(shifted);
  const Floats rest = turns - (shifted - splat(0x1.8p23F)) * splat(0.25F);
  const Floats x = rest * splat(2 * std::numbers::pi_v<float>);
  const Floats xx = x * x;
  const Floats sin = x * polynomial(xx, 1.F / 362880, -1.F / 5040, 1.F / 120, -1.F / 6, 1.F);
  const Floats cos = polynomial(xx, 1.F / 40320, -1.F / 720, 1.F / 24, -0.5F, 1.F);
  const Mask odd = hn::RebindMask(kFloats, hn::TestBit(quadrant, splat(1U)));
  const Words cos_sign = hn::ShiftLeft<30>((quadrant + splat(1U)) & splat(2U));
  const Words sin_sign = hn::ShiftLeft<30>(quadrant & splat(2U));
  return {hn::IfThenElse(odd, sin, cos) ^ as_floats(cos_sign),
          hn::IfThenElse(odd, cos, sin) ^ as_floats(sin_sign)};
}

/// The angle of (x, y) in turns, in [-0.5, 0.5] and within 1e-7. It is 0 for the zero vector.
MOTE_INLINE_NATIVE Floats atan2_turns(Floats x, Floats y) {
  const Floats large = hn::Max(hn::Max(hn::Abs(x), hn::Abs(y)), splat(1e-30F));
  const Floats small = hn::Min(hn::Abs(x), hn::Abs(y));
  // Above tan(pi/8), measure from the diagonal, so that the series for atan converges quickly.
  const Mask diagonal = small > large * splat(std::numbers::sqrt2_v<float> - 1);
  const Floats t = hn::IfThenElse(diagonal, small - large, small) /
                   hn::IfThenElse(diagonal, small + large, large);
  const Floats atan =
      t * polynomial(t * t, 1.F / 13, -1.F / 11, 1.F / 9, -1.F / 7, 1.F / 5, -1.F / 3, 1.F);
  Floats turns = atan * splat(0.5F * std::numbers::inv_pi_v<float>) +
                 hn::IfThenElseZero(diagonal, splat(0.125F));
  turns = hn::IfThenElse(hn::Abs(y) > hn::Abs(x), splat(0.25F) - turns, turns);
  turns = hn::IfThenElse(x < zero(), splat(0.5F) - turns, turns);
  return hn::IfThenElse(y < zero(), zero() - turns, turns);
}

/// 2^x for x <= 0, with a relative error under 2e-7, and exact at 0. It is never below 2^-60.
MOTE_INLINE_NATIVE Floats exp2(Floats x) {
  x = max_exact(x, splat(-60.F));
  const Floats shifted = x + splat(0x1.8p23F);
  const Floats r = (x - (shifted - splat(0x1.8p23F))) * splat(std::numbers::ln2_v<float>);
  const Floats power =
      polynomial(r, 1.F / 5040, 1.F / 720, 1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F, 1.F);
  return as_floats(as_words(power) + hn::ShiftLeft<23>(as_words(shifted)));
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
