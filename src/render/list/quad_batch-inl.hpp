// A batch holds particles on their way to becoming quads. It is dense, with no dead slots, so that
// every lane does useful work and the quads can be written as whole cache lines.

#if defined(MOTE_QUAD_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_QUAD_BATCH_INL
#undef MOTE_QUAD_BATCH_INL
#else
#define MOTE_QUAD_BATCH_INL
#endif

#include <array>
#include <bit>
#include <cstring>

#include "base/simd-inl.hpp"
#include "render/list/quad_kernel.hpp"
#include "sim/kernel/particle_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::render::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

struct QuadBatch {
  static constexpr std::size_t kFlushSize = 256;  ///< It is flushed once it holds this many.
  static constexpr std::size_t kCapacity = kFlushSize + kMaxSlots + kGroupSize;

  template <class T>
  struct alignas(kCacheLine) Column : std::array<T, kCapacity> {};

  // These are gathered from the blocks. The later ones are set only if they are needed.
  Column<float> x, y;
  Column<float> t;  ///< The normalized age; negative if the particle is absent.
  Column<std::uint32_t> seed;
  Column<float> age, vx, vy, birth_rotation, aim, mirror_sign;
  Column<std::uint32_t> tag;
  Column<float> width;          ///< The size at birth, until it is computed.
  Column<std::uint32_t> color;  ///< The colour at birth.

  Column<float> height;
  Column<std::uint32_t> pose;  ///< A Quad's rotation and figure, as one word.
  std::uint32_t base_pose;     ///< The pose with no rotation, and the sprite's first frame.
  // The stored values that quads need, as in ParticleLanes.
  std::uint32_t* stored = nullptr;
  std::size_t stored_stride = 0;

  [[nodiscard]] HWY_INLINE sim::HWY_NAMESPACE::ParticleLanes particle(std::size_t i) const {
    return {load(&seed[i]), stored != nullptr ? stored + i : nullptr, stored_stride};
  }
};

// A quad is written as three pairs of words.
static_assert(sizeof(Quad) == 24 && std::endian::native == std::endian::little);

template <bool kBypassCache>
HWY_INLINE void store_output(Words value, std::uint32_t* to) {
  if constexpr (kBypassCache) {
    hn::Stream(value, kWords, to);
  } else {
    store(to, value);
  }
}

#if HWY_TARGET == HWY_SCALAR

template <bool kBypassCache>
HWY_INLINE void store_quads(const QuadBatch& batch, std::size_t i, Floats2 size, Words color,
                            Words pose, Quad* to) {
  const float floats[] = {batch.x[i], batch.y[i], hn::GetLane(size.x), hn::GetLane(size.y)};
  const std::uint32_t words[] = {hn::GetLane(color), hn::GetLane(pose)};
  std::memcpy(static_cast<void*>(to), floats, sizeof floats);
  std::memcpy(static_cast<void*>(&to->color), words, sizeof words);
}

#elif HWY_MAX_BYTES <= 32

/// Writes a vector's worth of quads from slot `i`. `to` must be aligned to a vector.
template <bool kBypassCache>
HWY_INLINE void store_quads(const QuadBatch& batch, std::size_t i, Floats2 size, Words color,
                            Words pose, Quad* to) {
  const Words x = as_words(load(&batch.x[i]));
  const Words y = as_words(load(&batch.y[i]));
  const Words width = as_words(size.x);
  const Words height = as_words(size.y);

  // Each 16 bytes of the six parts come from the same 16 bytes of the columns.
  Words parts[6];
  const auto join = [](Words position, Words extent, Words color_and_pose, Words* three) HWY_ATTR {
    const hn::Repartition<std::uint64_t, WordTag> pairs;
    const auto a = hn::BitCast(pairs, position);
    const auto b = hn::BitCast(pairs, extent);
    const auto c = hn::BitCast(pairs, color_and_pose);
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
    store_output<kBypassCache>(value, out + k * kLanes);
  }
}

#else

// Pair p of quad q belongs at index 3q + p of the output, and so at that index modulo the pairs in
// a vector. As 3 has no factor in common with that number, one shuffle of two columns puts one pair
// of half the quads into its final lanes, and each output vector is a blend of three such shuffles.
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
      for (std::size_t position = pair; position < kPairs; position += 3)
        third[pair] |= 3U << 2 * position;
    }
  }
};
inline constexpr QuadShuffles kQuadShuffles;

/// Writes a vector's worth of quads from slot `i`. `to` must be aligned to a vector. This is
/// AVX-512, whose shuffle of two vectors Highway 1.0 lacks.
template <bool kBypassCache>
HWY_INLINE void store_quads(const QuadBatch& batch, std::size_t i, Floats2 size, Words color,
                            Words pose, Quad* to) {
  const Words x = as_words(load(&batch.x[i]));
  const Words y = as_words(load(&batch.y[i]));
  auto* out = reinterpret_cast<std::uint32_t*>(to);
  HWY_UNROLL(2)
  for (const auto& order : kQuadShuffles.order) {
    const auto paired = [&](std::size_t pair, Words first, Words second) HWY_ATTR {
      return Words{_mm512_permutex2var_epi32(first.raw, load(order[pair]).raw, second.raw)};
    };
    const Words position = paired(0, x, y);
    const Words extent = paired(1, as_words(size.x), as_words(size.y));
    const Words color_and_pose = paired(2, color, pose);
    HWY_UNROLL(3)
    for (std::size_t vector = 0; vector < 3; ++vector, out += kLanes) {
      const auto lanes_of = [&](std::size_t pair) HWY_ATTR {
        return hn::Mask<WordTag>{
            kQuadShuffles.third[(pair + 2 * vector * QuadShuffles::kPairs) % 3]};
      };
      store_output<kBypassCache>(
          hn::IfThenElse(lanes_of(0), position,
                         hn::IfThenElse(lanes_of(1), extent, color_and_pose)),
          out);
    }
  }
}

#endif

}  // namespace mote::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
