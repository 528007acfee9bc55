// The values that a vector of particles got at birth: drawn from their seeds, or stored.

#if defined(MOTE_PARTICLE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_PARTICLE_LANES_INL
#undef MOTE_PARTICLE_LANES_INL
#else
#define MOTE_PARTICLE_LANES_INL
#endif

#include "base/simd-inl.hpp"
#include "compile/values.hpp"
#include "sim/storage/block.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

struct ParticleLanes {
  Words seed;
  /// The stored value with index n is at `row + n * stride`. In a block, `row` is in kTag.
  const std::uint32_t* row;
  std::size_t stride;

  [[nodiscard]] HWY_INLINE Words tag() const { return load(row); }

  [[nodiscard]] HWY_INLINE Words stored_words(StoredIndex index) const {
    return load(row + index * stride);
  }

  [[nodiscard]] HWY_INLINE Floats value(float shared, StoredIndex index) const {
    return index != 0 ? as_floats(stored_words(index)) : splat(shared);
  }

  [[nodiscard]] HWY_INLINE Words color(std::uint32_t shared, StoredIndex index) const {
    return index != 0 ? stored_words(index) : splat(shared);
  }

  [[nodiscard]] MOTE_INLINE_NATIVE Floats sample(const RandomRange& range,
                                                 RandomStream stream) const {
    if (range.stored != 0) return as_floats(stored_words(range.stored));
    if (range.width == 0) return splat(range.low);
    return splat(range.low) + splat(range.width) * random_unit(seed, stream);
  }
};

static_assert(stored_column(0) == kTag);

HWY_INLINE ParticleLanes particle_lanes(const Block& block, std::size_t i) {
  return {load(block.words(kSeed) + i), block.words(kTag) + i, block.slots};
}

}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
