// Particle storage: blocks of columns, in lists that keep birth order, taken from one pool.
#pragma once

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/bit_mask.hpp"
#include "base/buffer.hpp"

namespace mote {

/// Slots come in groups of 16: a cache line of each column, and the widest vector.
inline constexpr std::size_t kGroup = 16;

/// Births are timed to a tick, which is 1/65536 of a step.
inline constexpr std::int64_t kTicksPerStep = 65536;

/// The columns of four bytes that every particle has. All else is worked out from its key.
enum Column : std::size_t {
  kX,
  kY,
  kVx,
  kVy,
  kKey,
  // The step of birth is split over two words, so that the age of a particle that lives less than
  // 2^15 steps takes one column and one subtraction.
  kBirth,  ///< High half: the step's low 16 bits. Low half: the tick within it, from 0.
  kTag,    ///< High half: its instance. Low half: the step's next 16 bits.
  kBaseColumns,
};

inline constexpr std::size_t kMaxSlots = 576;
inline constexpr std::size_t kBlockWords = kMaxSlots * kBaseColumns;  // 16 kB, to stay in L1
inline constexpr std::size_t kMostTrailNodes = 48;
inline constexpr std::size_t kMaxColumns = kBaseColumns + 25 + 2 * kMostTrailNodes;

/// The columns that tell of a particle's first collision in the last step.
enum ContactColumn : std::size_t {
  kNormalX,  ///< Both are 0 if there was none.
  kNormalY,
  kContactX,  ///< Where its centre was.
  kContactY,
  kContactAgo,  ///< In steps.
  kContactColumns,
};

/// Where an emitter keeps what a key cannot tell. 0 stands for a column that it does without.
struct Layout {
  std::size_t columns = kBaseColumns;
  std::size_t slots = kMaxSlots;  ///< In a block.
  std::size_t id = 0;
  std::size_t color = 0;
  std::size_t size = 0;
  std::size_t mass = 0;
  std::size_t heading = 0;  ///< Two columns: the unit vector that its launch angle counts from.
  std::size_t facing = 0;   ///< The turns of its instance at its birth.
  std::size_t label = 0;    ///< Which of the placed particles it is, from 1.
  std::size_t end = 0;  ///< Two columns, set for a trail that is left: the step and age of death.

  std::size_t motion = kBaseColumns;  ///< The first of those below, which change with each step.
  std::size_t anchor = 0;  ///< Two columns: the centre of its radial acceleration or orbit.
  std::size_t pull = 0;    ///< Two columns: the acceleration that the last step left it.
  std::size_t path = 0;  ///< Two columns: its mean velocity over the last step, for drawing in it.
  std::size_t aim = 0;   ///< The turns of its launch, in the effect's own axes.
  std::size_t bearing = 0;  ///< The turns of the way outward, along which its radius changes.
  std::size_t drift = 0;    ///< Two columns: the part of its velocity that comes of circling.
  std::size_t contact = 0;
  std::size_t trail = 0;  ///< Two columns for each of its past places, the latest first.
  std::size_t nodes = 0;  ///< How many those are.
};

/// A bit for each slot, in a word for each group.
using SlotBits = std::array<std::uint16_t, kMaxSlots / kGroup>;

/// The bits of the group at slot `first` that lie in [begin, end).
constexpr std::uint32_t group_mask(std::size_t first, std::size_t begin, std::size_t end) {
  const std::size_t low = begin > first ? begin - first : 0;
  const std::size_t high = std::min(end - first, kGroup);
  return (1U << high) - (1U << low);
}

constexpr std::size_t group_floor(std::size_t slot) { return slot / kGroup * kGroup; }
constexpr std::size_t group_ceil(std::size_t slot) { return group_floor(slot + kGroup - 1); }

/// The dead stay in their slots, masked out, until enough of them make compacting worth its cost.
struct alignas(kCacheLine) Block {
  std::uint32_t* data = nullptr;
  Block* next = nullptr;

  // Slots fill in order, and pass these marks in turn: used >= launched >= settled >= stepped.
  std::uint16_t slots = 0;
  std::uint16_t used = 0;
  std::uint16_t launched = 0;  ///< Have been given their place and velocity.
  std::uint16_t settled = 0;   ///< Have been moved up to the present.
  std::uint16_t stepped = 0;   ///< Were there at the last step's end; the rest came with a play.

  std::uint16_t live = 0;
  std::uint16_t fallen = 0;     ///< The number of bits in `died`.
  std::uint8_t safe_steps = 0;  ///< Steps to come in which none can die of age.

  SlotBits alive{};
  SlotBits died{};  ///< In the last step. They are still drawn at times within that step.
  SlotBits apex{};
  SlotBits due{};  ///< May owe an `alive` or a `collision` event.

  [[nodiscard]] std::uint32_t* words(std::size_t column) const { return data + column * slots; }
  [[nodiscard]] float* floats(std::size_t column) const {
    return reinterpret_cast<float*>(words(column));
  }
  [[nodiscard]] std::uint16_t instance(std::size_t slot) const {
    return static_cast<std::uint16_t>(words(kTag)[slot] >> 16);
  }

  /// Fetches the part that every step reads.
  void prefetch_header() const {
    for (std::size_t byte = 0; byte < offsetof(Block, apex); byte += kCacheLine) {
      hwy::Prefetch(reinterpret_cast<const char*>(this) + byte);
    }
  }

  /// Takes `count` more slots, as alive, and returns the first.
  std::size_t occupy(std::size_t count);

  void read(std::size_t slot, std::size_t columns, std::uint32_t* to) const;

  /// Takes one more slot, for a copy of a particle.
  std::size_t append(const Block& from, std::size_t slot, std::size_t columns);

  /// Ends a live particle. One that is `seen` lived to the step's end, and is drawn within the
  /// step.
  void remove(std::size_t slot, bool seen);

  /// Makes a particle vanish, even if it has fallen and is only drawn. False if it was not alive.
  bool erase(std::size_t slot);

  /// Whether any slot, live or not, is of this instance.
  [[nodiscard]] bool may_hold(std::uint16_t wanted) const;

  /// Calls visit(slot) for the live particles, and for those in `died` too if asked.
  template <class Visit>
  void for_each(Visit visit, bool with_fallen = false) const {
    for (std::size_t first = 0; first < used; first += kGroup) {
      const std::uint32_t bits = alive[first / kGroup] | (with_fallen ? died[first / kGroup] : 0U);
      for_each_bit(bits, [&](std::size_t bit) { visit(first + bit); });
    }
  }

  /// Zeroes the rest of the last group, so that kernels may run over whole groups.
  void pad(std::size_t columns);
};

static_assert(sizeof(Block) < kBlockWords * sizeof(std::uint32_t) / 48);

/// Blocks become resident only when first taken, and the last one returned is the next one taken.
class BlockPool {
 public:
  /// Grows the pool to `count` blocks. Nothing else here allocates.
  void reserve(std::size_t count);

  /// Null when the pool is empty.
  Block* take(std::size_t slots);
  void give_back(Block* block);

  /// Call it before walking the lists. A walk waits for each header in turn, where this asks for
  /// many at once.
  void prefetch_headers() const;

  [[nodiscard]] std::size_t size() const { return size_; }

  /// The memory of all the blocks that have ever been taken.
  [[nodiscard]] std::size_t resident_bytes() const;

 private:
  // Headers lie apart from their data, so that walking a list does not cross a page for each block.
  struct Slab {
    Buffer<Block> headers;
    Buffer<std::uint32_t> data;
    std::size_t taken = 0;
  };

  std::vector<Slab> slabs_;
  std::size_t open_slab_ = 0;
  std::size_t size_ = 0;
  std::size_t lent_ = 0;
  Block* returned_ = nullptr;
};

struct BlockList {
  Block* first = nullptr;
  Block* last = nullptr;
  Block* unsettled = nullptr;  ///< The first block that holds newborns, if any does.

  /// Calls visit(block, slot) for the live particles.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Block* block = first; block != nullptr; block = block->next) {
      block->for_each([&](std::size_t slot) { visit(*block, slot); });
    }
  }

  /// The last block if it has a free slot, or else a new one. Null when the pool is empty.
  Block* block_with_room(BlockPool& pool, std::size_t slots);

  /// Returns to the pool the blocks whose `count`, such as Block::live, is 0.
  void drop_empty(BlockPool& pool, std::uint16_t Block::*count);

  template <class Test>
  void drop_if(BlockPool& pool, Test test) {
    last = nullptr;
    for (Block** place = &first; *place != nullptr;) {
      Block* const block = *place;
      if (test(*block)) {
        *place = block->next;
        pool.give_back(block);
      } else {
        last = block;
        place = &block->next;
      }
    }
  }

  /// Moves the particles of `other` to the end, as if they had come with a play. A block that does
  /// not fit into the last one is linked in as it is.
  void adopt(BlockList& other, BlockPool& pool, std::size_t columns);

 private:
  void link(Block* block);
};

}  // namespace mote
