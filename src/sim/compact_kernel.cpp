// Squeezes the dead out of a run of blocks, keeping birth order.

#include <cstring>

#include "base/dispatch.hpp"
#include "sim/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/compact_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

/// Copies a block's live particles to `packed`, whose columns are `stride` words apart.
void pack_live(const Block& block, std::size_t columns, std::uint32_t* packed, std::size_t stride) {
  const std::size_t slots = block.slots;
  const std::size_t used = block.used;
  const std::uint32_t* const data = block.data;
  for (std::size_t i = 0; i < used; i += kLanes) {
    const std::uint32_t bits = lane_bits(block.alive[i / kGroup], i % kGroup);
    const LaneCompactor packer(bits);
    for (std::size_t column = 0; column < columns; ++column) {
      packer.store(packed + column * stride, load(data + column * slots + i));
    }
    packed += count_bits(bits);
  }
}

void compact(Block* first, std::size_t count, std::size_t columns) {
  for (; count > 0 && first->live == first->slots; --count) first = first->next;

  alignas(kCacheLine) std::uint32_t packed[kBlockWords + kMaxColumns * kGroup];
  Block* to = first;
  Block* from = first;
  for (std::size_t i = 0; i < count; ++i, from = from->next) {
    const std::size_t stride = from->slots + kGroup;  // room for the last store to overshoot
    const std::size_t live = from->live;
    pack_live(*from, columns, packed, stride);
    from->used = from->live = 0;
    from->alive = {};
    for (std::size_t done = 0; done < live;) {
      if (to->used == to->slots) to = to->next;
      const std::size_t part = std::min<std::size_t>(live - done, to->slots - to->used);
      const std::size_t slot = to->occupy(part);
      for (std::size_t column = 0; column < columns; ++column) {
        std::memcpy(to->words(column) + slot, packed + column * stride + done,
                    part * sizeof(std::uint32_t));
      }
      done += part;
    }
  }
  if (count > 0) to->pad(columns);
}

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(compact);

CompactKernel compact_kernel(Simd cap) { return choose(HWY_DISPATCH_TABLE(compact), cap); }

}  // namespace mote
#endif
