// Compaction: removes the dead from a run of blocks, keeping birth order.

#include <cstring>

#include "base/dispatch.hpp"
#include "sim/storage/block_pool.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/storage/compact_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

using namespace mote::HWY_NAMESPACE;

void pack_live(const Block& block, std::size_t columns, PackedBlock& to) {
  const std::size_t stride = PackedBlock::stride(block);
  std::uint32_t* packed = to.words;
  const std::size_t slots = block.slots;
  const std::size_t used = block.used;
  const std::uint32_t* const data = block.data;
  for (std::size_t i = 0; i < used; i += kLanes) {
    const std::uint32_t bits = lane_bits(block.alive[i / kGroupSize], i % kGroupSize);
    const LaneCompactor compactor(bits);
    for (std::size_t column = 0; column < columns; ++column) {
      compactor.store(packed + column * stride, load(data + column * slots + i));
    }
    packed += count_bits(bits);
  }
}

void compact(Block* first, std::size_t count, std::size_t columns) {
  for (; count > 0 && first->live == first->slots; --count) first = first->next;

  PackedBlock packed;
  Block* to = first;
  Block* from = first;
  for (std::size_t i = 0; i < count; ++i, from = from->next) {
    const std::size_t stride = PackedBlock::stride(*from);
    const std::size_t live = from->live;
    pack_live(*from, columns, packed);
    from->used = from->live = 0;
    from->alive = {};
    for (std::size_t done = 0; done < live;) {
      if (to->used == to->slots) to = to->next;
      const std::size_t part = std::min<std::size_t>(live - done, to->slots - to->used);
      const std::size_t slot = to->occupy(part);
      for (std::size_t column = 0; column < columns; ++column) {
        std::memcpy(to->words(column) + slot, packed.words + column * stride + done,
                    part * sizeof(std::uint32_t));
      }
      done += part;
    }
  }
  if (count > 0) to->pad(columns);
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(compact);
HWY_EXPORT(pack_live);

PackKernel pack_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(pack_live), cap); }
CompactKernel compact_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(compact), cap); }

}  // namespace mote::sim
#endif
