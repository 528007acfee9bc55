#include "sim/block.hpp"

#include <cstring>
#include <new>

namespace mote {

std::size_t Block::occupy(std::size_t count) {
  const std::size_t begin = used;
  const std::size_t end = begin + count;
  for (std::size_t first = group_floor(begin); first < end; first += kGroup) {
    alive[first / kGroup] |= static_cast<std::uint16_t>(group_mask(first, begin, end));
  }
  used = static_cast<std::uint16_t>(end);
  live = static_cast<std::uint16_t>(live + count);
  safe_steps = 0;
  return begin;
}

void Block::read(std::size_t slot, std::size_t columns, std::uint32_t* to) const {
  for (std::size_t column = 0; column < columns; ++column) {
    std::memcpy(to + column, words(column) + slot, sizeof(std::uint32_t));
  }
}

std::size_t Block::append(const Block& from, std::size_t slot, std::size_t columns) {
  const std::size_t own = occupy(1);
  for (std::size_t column = 0; column < columns; ++column) {
    std::memcpy(words(column) + own, from.words(column) + slot, sizeof(std::uint32_t));
  }
  return own;
}

void Block::remove(std::size_t slot, bool seen) {
  const auto bit = static_cast<std::uint16_t>(1U << slot % kGroup);
  alive[slot / kGroup] ^= bit;
  --live;
  if (!seen) return;
  died[slot / kGroup] |= bit;
  ++fallen;
}

bool Block::erase(std::size_t slot) {
  const auto bit = static_cast<std::uint16_t>(1U << slot % kGroup);
  if ((alive[slot / kGroup] & bit) != 0) {
    remove(slot, false);
    return true;
  }
  died[slot / kGroup] ^= bit;
  --fallen;
  return false;
}

bool Block::may_hold(std::uint16_t wanted) const {
  const std::uint32_t* const tags = words(kTag);
  std::uint32_t found = 0;
  for (std::size_t slot = 0, end = used; slot < end; ++slot)
    found |= tags[slot] >> 16 == wanted ? 1U : 0U;
  return found != 0;
}

void Block::pad(std::size_t columns) {
  const std::size_t count = group_ceil(used) - used;
  for (std::size_t column = 0; column < columns && count > 0; ++column) {
    std::memset(words(column) + used, 0, count * sizeof(std::uint32_t));
  }
}

void BlockPool::reserve(std::size_t count) {
  // Systems refuse one huge request that they would grant in pieces.
  constexpr std::size_t kSlabBlocks = 4096;
  while (size_ < count) {
    const std::size_t blocks = std::min(count - size_, kSlabBlocks);
    slabs_.push_back({Buffer<Block>(blocks), Buffer<std::uint32_t>(blocks * kBlockWords)});
    size_ += blocks;
  }
}

Block* BlockPool::take(std::size_t slots) {
  Block* block = returned_;
  std::uint32_t* data = nullptr;
  if (block != nullptr) {
    returned_ = block->next;
    data = block->data;
  } else {
    if (open_slab_ == slabs_.size()) return nullptr;
    Slab& slab = slabs_[open_slab_];
    block = slab.headers.data() + slab.taken;
    data = slab.data.data() + slab.taken * kBlockWords;
    if (++slab.taken == slab.headers.size()) ++open_slab_;
  }
  ++lent_;
  return new (block) Block{.data = data, .slots = static_cast<std::uint16_t>(slots)};
}

void BlockPool::give_back(Block* block) {
  block->next = returned_;
  returned_ = block;
  --lent_;
}

void BlockPool::prefetch_headers() const {
  std::size_t budget = 2 * lent_;  // a pool that was once far fuller is not worth going through
  for (const Slab& slab : slabs_) {
    if (slab.taken > budget) return;
    budget -= slab.taken;
    // Loads, since a processor drops prefetches that come this fast.
    const volatile Block* const headers = slab.headers.data();
    for (std::size_t i = 0; i < slab.taken; ++i) [[maybe_unused]] const auto used = headers[i].used;
  }
}

std::size_t BlockPool::resident_bytes() const {
  std::size_t blocks = 0;
  for (const Slab& slab : slabs_) blocks += slab.taken;
  return blocks * (sizeof(Block) + kBlockWords * sizeof(std::uint32_t));
}

void BlockList::link(Block* block) {
  block->next = nullptr;
  (last != nullptr ? last->next : first) = block;
  last = block;
}

Block* BlockList::block_with_room(BlockPool& pool, std::size_t slots) {
  if (last != nullptr && last->used < slots) return last;
  Block* block = pool.take(slots);
  if (block != nullptr) link(block);
  return block;
}

void BlockList::drop_empty(BlockPool& pool, std::uint16_t Block::*count) {
  drop_if(pool, [count](const Block& block) { return block.*count == 0; });
}

void BlockList::adopt(BlockList& other, BlockPool& pool, std::size_t columns) {
  for (Block* from = other.first; from != nullptr;) {
    Block* const following = from->next;
    if (last != nullptr && last->used + from->live <= last->slots) {
      from->for_each([&](std::size_t slot) { last->append(*from, slot, columns); });
      last->launched = last->settled = last->used;
      last->pad(columns);
      pool.give_back(from);
    } else {
      from->stepped = from->fallen = 0;
      from->died = {};
      link(from);
    }
    from = following;
  }
  other = {};
}

}  // namespace mote
