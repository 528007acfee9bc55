#include "sim/storage/block_pool.hpp"

#include <algorithm>
#include <new>

namespace mote::sim {

void BlockPool::reserve(std::size_t count) {
  // Operating systems may refuse one huge allocation that they would grant in pieces.
  constexpr std::size_t kSlabBlocks = 4096;
  while (size_ < count) {
    const std::size_t blocks = std::min(count - size_, kSlabBlocks);
    slabs_.push_back({Buffer<Block>(blocks), Buffer<std::uint32_t>(blocks * kBlockWords)});
    size_ += blocks;
  }
}

Block* BlockPool::acquire(std::size_t slots) {
  Block* block = free_list_;
  std::uint32_t* data = nullptr;
  if (block != nullptr) {
    free_list_ = block->next;
    data = block->data;
  } else {
    if (open_slab_ == slabs_.size()) return nullptr;
    Slab& slab = slabs_[open_slab_];
    block = slab.headers.data() + slab.taken;
    data = slab.data.data() + slab.taken * kBlockWords;
    if (++slab.taken == slab.headers.size()) ++open_slab_;
  }
  ++in_use_;
  return new (block) Block{.data = data, .slots = static_cast<std::uint16_t>(slots)};
}

void BlockPool::release(Block* block) {
  block->next = free_list_;
  free_list_ = block;
  --in_use_;
}

void BlockPool::prefetch_headers() const {
  std::size_t budget = 2 * in_use_;  // skip a pool that is mostly free
  for (const Slab& slab : slabs_) {
    if (slab.taken > budget || slab.taken == 0) return;
    budget -= slab.taken;
    // These are real loads, since a processor drops prefetches that come this fast.
    const volatile Block* const headers = slab.headers.data();
    for (std::size_t i = 0; i < slab.taken; ++i) [[maybe_unused]] const auto used = headers[i].used;
  }
}

std::size_t BlockPool::resident_bytes() const {
  std::size_t blocks = 0;
  for (const Slab& slab : slabs_) blocks += slab.taken;
  return blocks * (sizeof(Block) + kBlockWords * sizeof(std::uint32_t));
}

void BlockList::push_back(Block* block) {
  block->next = nullptr;
  (last != nullptr ? last->next : first) = block;
  last = block;
}

Block* BlockList::block_with_space(BlockPool& pool, std::size_t slots) {
  if (last != nullptr && last->used < slots) return last;
  Block* block = pool.acquire(slots);
  if (block != nullptr) push_back(block);
  return block;
}

void BlockList::release_empty(BlockPool& pool, std::uint16_t Block::*count) {
  release_if(pool, [count](const Block& block) { return block.*count == 0; });
}

void BlockList::splice(BlockList& other, BlockPool& pool, std::size_t columns) {
  for (Block* from = other.first; from != nullptr;) {
    Block* const following = from->next;
    if (last != nullptr && last->used + from->live <= last->slots) {
      from->for_each([&](std::size_t slot) { last->append(*from, slot, columns); });
      last->launched = last->integrated = last->used;
      last->pad(columns);
      pool.release(from);
    } else {
      from->stepped = from->died_count = 0;
      from->died = {};
      push_back(from);
    }
    from = following;
  }
  other = {};
}

}  // namespace mote::sim
