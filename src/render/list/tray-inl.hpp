// A tray holds particles on their way to becoming quads: packed, with no dead among them, so that
// every lane does useful work and the quads can be written as whole cache lines.

#if defined(MOTE_TRAY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_TRAY_INL
#undef MOTE_TRAY_INL
#else
#define MOTE_TRAY_INL
#endif

#include <array>
#include <bit>
#include <cstring>

#include "base/simd-inl.hpp"
#include "mote/draw_list.hpp"
#include "sim/block.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

struct Tray {
  static constexpr std::size_t kBatch = 256;  ///< It is emptied once a block leaves this many.
  static constexpr std::size_t kRoom = kBatch + kMaxSlots + kGroup;

  template <class T>
  struct alignas(kCacheLine) Column : std::array<T, kRoom> {};

  // Filled from the blocks; the later ones only for the emitters that need them.
  Column<float> x, y;
  Column<float> t;  ///< The share of its life that has passed; negative if it is not to be seen.
  Column<std::uint32_t> key;
  Column<float> age, vx, vy, facing, aim;
  Column<std::uint32_t> tag;
  Column<float> width;          ///< At birth, until it is worked out.
  Column<std::uint32_t> color;  ///< At birth.

  Column<float> height;
  Column<std::uint32_t> pose;  ///< Rotation and figure.
};

// A quad is written as three pairs of words.
static_assert(sizeof(Quad) == 24 && std::endian::native == std::endian::little);

template <bool kBypassCache>
HWY_INLINE void put(Words value, std::uint32_t* to) {
  if constexpr (kBypassCache) {
    hn::Stream(value, kWords, to);
  } else {
    store(to, value);
  }
}

#if HWY_TARGET == HWY_SCALAR

template <bool kBypassCache>
HWY_INLINE void store_quads(const Tray& tray, std::size_t i, Floats2 size, Words color, Words pose,
                            Quad* to) {
  const float floats[] = {tray.x[i], tray.y[i], hn::GetLane(size.x), hn::GetLane(size.y)};
  const std::uint32_t words[] = {hn::GetLane(color), hn::GetLane(pose)};
  std::memcpy(static_cast<void*>(to), floats, sizeof floats);
  std::memcpy(static_cast<void*>(&to->color), words, sizeof words);
}

#elif HWY_MAX_BYTES <= 32

/// Writes a vector's worth of quads from slot `i`. `to` must be aligned to a vector.
template <bool kBypassCache>
HWY_INLINE void store_quads(const Tray& tray, std::size_t i, Floats2 size, Words color, Words pose,
                            Quad* to) {
  const Words x = as_words(load(&tray.x[i]));
  const Words y = as_words(load(&tray.y[i]));
  const Words width = as_words(size.x);
  const Words height = as_words(size.y);

  // Each 16 bytes of the six parts come from the same 16 bytes of the columns.
  Words parts[6];
  const auto join = [](Words place, Words extent, Words look, Words* three) HWY_ATTR {
    const hn::Repartition<std::uint64_t, WordTag> pairs;
    const auto a = hn::BitCast(pairs, place);
    const auto b = hn::BitCast(pairs, extent);
    const auto c = hn::BitCast(pairs, look);
    three[0] = hn::BitCast(kWords, hn::InterleaveLower(pairs, a, b));
    three[1] = hn::BitCast(kWords, hn::OddEven(a, c));
    three[2] = hn::BitCast(kWords, hn::InterleaveUpper(pairs, b, c));
  };
  join(hn::InterleaveLower(kWords, x, y), hn::InterleaveLower(kWords, width, height),
       hn::InterleaveLower(kWords, color, pose), parts);
  join(hn::InterleaveUpper(kWords, x, y), hn::InterleaveUpper(kWords, width, height),
       hn::InterleaveUpper(kWords, color, pose), parts + 3);

  auto* const out = reinterpret_cast<std::uint32_t*>(to);
  HWY_UNROLL(6)
  for (std::size_t k = 0; k < 6; ++k) {
    Words value = parts[k];
    if constexpr (kLanes == 8) {
      value = k < 3 ? hn::ConcatLowerLower(kWords, parts[2 * k + 1], parts[2 * k])
                    : hn::ConcatUpperUpper(kWords, parts[2 * k - 5], parts[2 * k - 6]);
    }
    put<kBypassCache>(value, out + k * kLanes);
  }
}

#else

// Pair p of quad q belongs in place 3q + p of the output, and so in that place modulo the pairs in
// a vector. As 3 has no factor in common with that number, one shuffle of two columns puts a pair
// of half the quads in its final lanes, and each output vector is only a blend of three.
struct QuadShuffles {
  static constexpr std::size_t kPairs = kLanes / 2;

  alignas(kCacheLine) std::uint32_t order[2][3][kLanes] = {};  ///< By half, then by pair.
  std::uint16_t third[3] = {};  ///< The lanes of every third pair, from 0, 1 or 2.

  constexpr QuadShuffles() {
    for (std::size_t pair = 0; pair < 3; ++pair) {
      for (std::uint32_t quad = 0; quad < kLanes; ++quad) {
        std::uint32_t* const lanes = order[quad / kPairs][pair] + (3 * quad + pair) % kPairs * 2;
        lanes[0] = quad;
        lanes[1] = quad + kLanes;
      }
      for (std::size_t place = pair; place < kPairs; place += 3) third[pair] |= 3U << 2 * place;
    }
  }
};
inline constexpr QuadShuffles kQuadShuffles;

/// Writes a vector's worth of quads from slot `i`. `to` must be aligned to a vector. This is
/// AVX-512, whose shuffle of two vectors Highway 1.0 lacks.
template <bool kBypassCache>
HWY_INLINE void store_quads(const Tray& tray, std::size_t i, Floats2 size, Words color, Words pose,
                            Quad* to) {
  const Words x = as_words(load(&tray.x[i]));
  const Words y = as_words(load(&tray.y[i]));
  auto* out = reinterpret_cast<std::uint32_t*>(to);
  HWY_UNROLL(2)
  for (const auto& order : kQuadShuffles.order) {
    const auto paired = [&](std::size_t pair, Words first, Words second) HWY_ATTR {
      return Words{_mm512_permutex2var_epi32(first.raw, load(order[pair]).raw, second.raw)};
    };
    const Words place = paired(0, x, y);
    const Words extent = paired(1, as_words(size.x), as_words(size.y));
    const Words look = paired(2, color, pose);
    HWY_UNROLL(3)
    for (std::size_t vector = 0; vector < 3; ++vector, out += kLanes) {
      const auto lanes_of = [&](std::size_t pair) HWY_ATTR {
        return hn::Mask<WordTag>{
            kQuadShuffles.third[(pair + 2 * vector * QuadShuffles::kPairs) % 3]};
      };
      put<kBypassCache>(
          hn::IfThenElse(lanes_of(0), place, hn::IfThenElse(lanes_of(1), extent, look)), out);
    }
  }
}

#endif

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
