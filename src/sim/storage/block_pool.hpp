// The world's pool of blocks, and the linked lists that keep particles in birth order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "mote/execution.hpp"
#include "sim/storage/block.hpp"

namespace mote::sim {

/// Blocks are handed to threads, and compacted, in runs of this many: about a third of an L2 cache.
inline constexpr std::size_t kRunBlocks = 24;

/// A block's memory becomes resident when it is first acquired. The free list is last in, first
/// out.
class BlockPool {
 public:
  /// Grows the pool to `count` blocks. No other method allocates.
  void reserve(std::size_t count);

  /// Returns null if the pool is exhausted.
  Block* acquire(std::size_t slots);
  void release(Block* block);

  /// Call this before walking the lists. A walk waits for each header in turn, whereas this loads
  /// many at once.
  void prefetch_headers() const;

  [[nodiscard]] std::size_t in_use() const { return in_use_; }

  /// The memory of all the blocks that have ever been acquired.
  [[nodiscard]] std::size_t resident_bytes() const;

 private:
  // Headers are stored apart from their data, so that walking a list touches few pages.
  struct Slab {
    Buffer<Block> headers;
    Buffer<std::uint32_t> data;
    std::size_t taken = 0;
  };

  Vector<Slab> slabs_;
  std::size_t open_slab_ = 0;
  std::size_t size_ = 0;
  std::size_t in_use_ = 0;
  Block* free_list_ = nullptr;
};

struct BlockList {
  Block* first = nullptr;
  Block* last = nullptr;
  Block* first_newborn = nullptr;  ///< The first block with slots that are not yet integrated.

  /// Calls visit(block, slot) for the live particles.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Block* block = first; block != nullptr; block = block->next) {
      block->for_each([&](std::size_t slot) { visit(*block, slot); });
    }
  }

  /// The last block if it has a free slot, or else a new one. Null if the pool is exhausted.
  Block* block_with_space(BlockPool& pool, std::size_t slots);

  /// Releases the blocks whose `count`, such as Block::live, is 0.
  void release_empty(BlockPool& pool, std::uint16_t Block::*count);

  template <class Test>
  void release_if(BlockPool& pool, Test test) {
    last = nullptr;
    for (Block** link = &first; *link != nullptr;) {
      Block* const block = *link;
      if (test(*block)) {
        *link = block->next;
        pool.release(block);
      } else {
        last = block;
        link = &block->next;
      }
    }
  }

  /// Moves the particles of `other` to the end, as particles that were spawned since the last step.
  /// A block that does not fit into the last one is linked in as it is.
  void splice(BlockList& other, BlockPool& pool, std::size_t columns);

  void push_back(Block* block);
};

/// Moves the live particles of `count` linked blocks to the front, keeping their order.
using CompactKernel = void (*)(Block* first, std::size_t count, std::size_t columns);

CompactKernel compact_kernel(Simd cap);

/// The live particles of one block, side by side.
struct PackedBlock {
  /// The words from one column to the next. The last store into a column may overshoot.
  static std::size_t stride(const Block& block) { return block.slots + kGroupSize; }

  alignas(kCacheLine) std::uint32_t words[kBlockWords + kMaxColumns * kGroupSize];
};

using PackKernel = void (*)(const Block& block, std::size_t columns, PackedBlock& to);

PackKernel pack_kernel(Simd cap);

}  // namespace mote::sim
