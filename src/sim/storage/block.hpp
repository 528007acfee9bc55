// A block of particles: a structure of arrays, with a bit mask of the live slots.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/bit_mask.hpp"
#include "base/buffer.hpp"
#include "compile/layout.hpp"
#include "sim/storage/deferred_steps.hpp"

namespace mote::sim {

using namespace compile;  // the simulation is written in terms of compiled parameters

/// One bit for each slot, in one word for each group.
using SlotMask = std::array<std::uint16_t, kMaxSlots / kGroupSize>;

/// Sets `mask` to operation(mask, other), 64 slots at a time. WebAssembly is compiled for size, and
/// would otherwise take one group at a time.
template <class Operation>
inline void combine_masks(SlotMask& mask, const SlotMask& other, Operation operation) {
  for (std::size_t group = 0; group < mask.size(); group += 4) {
    std::uint64_t a = 0;
    std::uint64_t b = 0;
    std::memcpy(&a, &mask[group], sizeof a);
    std::memcpy(&b, &other[group], sizeof b);
    a = operation(a, b);
    std::memcpy(&mask[group], &a, sizeof a);
  }
}
static_assert(std::tuple_size_v<SlotMask> % 4 == 0);

/// One float for each slot.
struct alignas(kCacheLine) SlotFloats : std::array<float, kMaxSlots> {};

/// The bits of the group at slot `first` that lie in [begin, end).
constexpr std::uint32_t group_mask(std::size_t first, std::size_t begin, std::size_t end) {
  const std::size_t low = begin > first ? begin - first : 0;
  const std::size_t high = std::min(end - first, kGroupSize);
  return (1U << high) - (1U << low);
}

/// Dead particles stay in their slots, masked out, until there are enough to pay for compaction.
struct alignas(kCacheLine) Block {
  std::uint32_t* data = nullptr;
  Block* next = nullptr;

  // Slots fill in order: used >= launched >= integrated >= stepped.
  std::uint16_t slots = 0;
  std::uint16_t used = 0;
  std::uint16_t launched = 0;    ///< Slots that have their initial position and velocity.
  std::uint16_t integrated = 0;  ///< Slots that have been moved up to the present.
  std::uint16_t stepped = 0;     ///< Slots that were in use when the last step ended.

  std::uint16_t live = 0;        ///< The number of bits in `alive`.
  std::uint16_t died_count = 0;  ///< The number of bits in `died`.
  std::uint8_t safe_steps = 0;   ///< Coming steps in which no particle can reach its lifetime.
  /// Coming steps in which no particle can reach one of the world's colliders by falling.
  std::uint8_t clear_steps = 0;
  DeferredSteps deferred{};  ///< See ParticleStore::catch_up().

  bool has_death_schedule = false;
  std::uint32_t death_schedule_start = 0;  ///< The step in which it was made.

  SlotMask alive{};
  SlotMask died{};  ///< Died in the last step. These are still drawn at times within that step.
  /// How many of the next seven steps each particle survives, as three bit planes. Those steps then
  /// find their deaths without reading any column.
  std::array<SlotMask, 3> death_schedule{};
  SlotMask apex{};
  SlotMask event_due{};  ///< May have an `alive` or a `collision` event.

  [[nodiscard]] std::uint32_t* words(std::size_t column) const { return data + column * slots; }
  [[nodiscard]] float* floats(std::size_t column) const {
    return reinterpret_cast<float*>(words(column));
  }
  [[nodiscard]] std::uint16_t instance(std::size_t slot) const {
    return static_cast<std::uint16_t>(words(kTag)[slot] >> 16);
  }

  /// Prefetches the part of this header that every step reads.
  void prefetch_header() const {
    for (std::size_t byte = 0; byte < offsetof(Block, apex); byte += kCacheLine) {
      hwy::Prefetch(reinterpret_cast<const char*>(this) + byte);
    }
  }

  /// Marks the next `count` slots as alive, and returns the first.
  std::size_t occupy(std::size_t count);

  /// Copies one particle's columns to `to`.
  void read(std::size_t slot, std::size_t columns, std::uint32_t* to) const;

  /// Copies a particle into the next slot, and returns that slot.
  std::size_t append(const Block& from, std::size_t slot, std::size_t columns);

  /// Becomes a copy of a block of the same size, without the particles that died in the last step.
  void copy_live(const Block& from, std::size_t columns);

  /// Kills a live particle. With `still_drawn` it joins `died`.
  void remove(std::size_t slot, bool still_drawn);

  /// Removes a particle from `alive` or from `died`. Returns whether it was alive.
  bool erase(std::size_t slot);

  [[nodiscard]] bool is_alive(std::size_t slot) const {
    return (alive[slot / kGroupSize] >> slot % kGroupSize & 1) != 0;
  }

  /// Whether any slot, live or dead, has this word in a column.
  [[nodiscard]] bool may_contain(std::size_t column, std::uint32_t wanted) const;

  /// Calls visit(slot) for the live particles, and optionally for those in `died`.
  template <class Visit>
  void for_each(Visit visit, bool with_died = false) const {
    for (std::size_t first = 0; first < used; first += kGroupSize) {
      const std::size_t group = first / kGroupSize;
      for_each_bit(alive[group] | (with_died ? died[group] : 0U),
                   [&](std::size_t bit) { visit(first + bit); });
    }
  }

  /// Zeroes the rest of the last group, so that kernels can run over whole groups.
  void pad(std::size_t columns);
};

static_assert(sizeof(Block) < kBlockWords * sizeof(std::uint32_t) / 24);

/// Kernels work on whole groups. While this guard lives, they may overwrite the motion of the older
/// particles that share a group with the first newborn: it restores those slots afterward.
class OlderSlotsGuard {
 public:
  OlderSlotsGuard(const ParticleLayout& layout, const Block& block, std::size_t first_newborn)
      : layout_(layout),
        block_(block),
        first_(group_floor(first_newborn)),
        count_(first_newborn - first_) {
    if (count_ > 0) copy(true);
  }
  ~OlderSlotsGuard() {
    if (count_ > 0) copy(false);
  }
  OlderSlotsGuard(const OlderSlotsGuard&) = delete;
  OlderSlotsGuard& operator=(const OlderSlotsGuard&) = delete;

 private:
  void copy(bool save);

  const ParticleLayout& layout_;
  const Block& block_;
  std::size_t first_;
  std::size_t count_;
  float saved_[kMaxColumns][kGroupSize];
};

}  // namespace mote::sim
