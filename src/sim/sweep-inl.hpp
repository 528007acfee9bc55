// The working set of one kernel call on one block.

#if defined(MOTE_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_SWEEP_INL
#undef MOTE_SWEEP_INL
#else
#define MOTE_SWEEP_INL
#endif

#include "kernels.hpp"
#include "traits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {

/// A block is swept once for each feature in use, while it sits in L1. That keeps every loop small
/// and free of branches, and an unused feature costs nothing.
struct Sweep {
  HWY_INLINE Sweep(const EmitterPlan& emitter, const Surroundings& surroundings, const Block& block,
                   std::size_t first_slot)
      : plan(emitter),
        world(surroundings),
        begin(group_floor(first_slot)),
        end(group_ceil(block.used)),
        x(block.floats(kX)),
        y(block.floats(kY)),
        vx(block.floats(kVx)),
        vy(block.floats(kVy)),
        key(block.words(kKey)),
        birth_step(block.words(kBirthStep)),
        tag(block.words(kTag)) {}

  [[nodiscard]] HWY_INLINE Floats age(std::size_t i) const {
    return age_at(world.now, load(birth_step + i), load(tag + i));
  }

  /// Each particle's entry of a table that is indexed by instance.
  template <class T>
  HWY_INLINE auto of_instance(const T* table, std::size_t i) const {
    const hn::Rebind<T, FloatTag> lanes;
    if (world.sole_instance >= 0) return hn::Set(lanes, table[world.sole_instance]);
    return hn::GatherIndex(lanes, table, as_ints(hn::ShiftRight<16>(load(tag + i))));
  }

  const EmitterPlan& plan;
  const Surroundings world;
  const std::size_t begin;
  const std::size_t end;
  float* const x;
  float* const y;
  float* const vx;
  float* const vy;
  const std::uint32_t* const key;
  const std::uint32_t* const birth_step;
  const std::uint32_t* const tag;
};

/// A pair of numbers for each slot.
struct PairColumns {
  alignas(kCacheLine) float x[kMaxSlots];
  alignas(kCacheLine) float y[kMaxSlots];

  [[nodiscard]] HWY_INLINE Pairs at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  HWY_INLINE void set(std::size_t i, Pairs value) {
    store(x + i, value.x);
    store(y + i, value.y);
  }
};

/// Calls test(i) for each vector of the group at `first`, and joins the masks that it returns.
template <class Test>
HWY_INLINE std::uint16_t group_bits(std::size_t first, Test test) {
  std::uint32_t bits = 0;
  HWY_UNROLL(4)
  for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
    bits |= mask_bits(test(first + lane)) << lane;
  }
  return static_cast<std::uint16_t>(bits);
}

}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
