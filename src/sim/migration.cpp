#include "sim/migration.hpp"

#include <algorithm>
#include <cstring>

#include "sim/traits.hpp"

namespace mote {

bool migrate(const std::uint32_t* words, const Layout& from, const EmitterPlan& plan,
             const EmitterState& state, const Frame& frame, BlockList& list, BlockPool& pool) {
  const Layout& to = plan.layout;
  Block* const block = list.block_with_room(pool, to.slots);
  if (block == nullptr) return false;
  const std::size_t slot = block->occupy(1);
  block->launched = block->settled = block->stepped = block->used;
  if (slot % kGroup == 0) block->pad(to.columns);
  const auto put = [&](std::size_t column, const void* values, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      std::memcpy(block->words(column + i) + slot, static_cast<const char*>(values) + 4 * i, 4);
    }
  };
  put(0, words, kBaseColumns);
  if (to.columns == kBaseColumns) return true;

  for (const Part& part : kParts) {
    if (to.*part.column == 0 || part.column == &Layout::trail) continue;
    constexpr std::uint32_t kZeros[kContactColumns] = {};
    put(to.*part.column, from.*part.column != 0 ? words + from.*part.column : kZeros, part.width);
  }
  for (std::size_t node = 0; node < to.nodes; ++node) {
    put(to.trail + 2 * node,
        words + (from.nodes > 0 ? from.trail + 2 * std::min(node, from.nodes - 1) : kX), 2);
  }

  const auto supply = [&](std::size_t Layout::*column, auto value) {
    if (to.*column != 0 && from.*column == 0) put(to.*column, &value, sizeof value / 4);
  };
  const std::uint32_t key = words[kKey];
  supply(&Layout::id, state.keys.number(key));
  supply(&Layout::color, pick_color(plan, key));
  supply(&Layout::size, pick(plan.size, key, RandomStream::size));
  supply(&Layout::mass, pick(plan.mass, key, RandomStream::mass));
  supply(&Layout::anchor, frame.point(plan.position));
  supply(&Layout::facing, frame.turns);
  supply(&Layout::aim, pick(plan.angle, key, RandomStream::angle));
  supply(&Layout::bearing, pick(plan.arc, key, RandomStream::shape_a));
  supply(&Layout::path, std::array{words[kVx], words[kVy]});
  if (to.label != 0 && block->words(to.label)[slot] > plan.source->particles.size()) {
    block->words(to.label)[slot] = 0;
  }
  return true;
}

}  // namespace mote
