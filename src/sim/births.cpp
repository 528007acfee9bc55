#include "sim/births.hpp"

#include <algorithm>
#include <cmath>

#include "sim/migration.hpp"
#include "sim/traits.hpp"

namespace mote {

std::uint64_t pick_count(Range range, std::uint32_t key) {
  const auto choices = static_cast<std::uint64_t>(range.high - range.low) + 1;
  return static_cast<std::uint64_t>(range.low) +
         (random_bits(key, RandomStream::count) * choices >> 32);
}

Nursery::Nursery(const WorldOptions& options, const InstanceTable& table)
    : instances(table),
      events(options.max_events),
      budget_(options.max_particles),
      write_keys_(keys_kernel(options.execution.simd)),
      launch_(launch_kernel(options.execution.simd)),
      compact_(compact_kernel(options.execution.simd)) {}

void Nursery::write(const EmitterPlan& plan, Block& block, std::size_t slot, std::size_t count,
                    const Brood& brood, std::size_t done, std::uint32_t first_id) const {
  const auto fill = [&](std::size_t column, Vec2 value) {
    std::fill_n(block.floats(column) + slot, count, value.x);
    std::fill_n(block.floats(column + 1) + slot, count, value.y);
  };
  fill(kX, brood.position);
  fill(kVx, brood.velocity);
  std::uint32_t* const keys = block.words(kKey) + slot;
  write_keys_(brood.keys, brood.first_number + static_cast<std::uint32_t>(done), count, keys);
  std::fill_n(block.words(kTag) + slot, count, std::uint32_t{brood.instance} << 16 | now >> 16);

  const std::uint32_t last_tick = last_tick_of(now);
  std::uint32_t* const births = block.words(kBirth) + slot;
  const double first_ago = brood.ticks_ago + 0.5;
  const double gap = brood.gap;
  const auto first = static_cast<int>(done);
  for (int i = 0; i < static_cast<int>(count); ++i) {
    const double ticks =
        std::min(std::max(0.0, first_ago - gap * (first + i)), kTicksPerStep - 1.0);
    births[i] = last_tick - static_cast<std::uint32_t>(static_cast<int>(ticks));
  }

  for (std::size_t i = 0; i < count && (brood.stride.x != 0 || brood.stride.y != 0); ++i) {
    const float back = static_cast<float>(last_tick - births[i]) / kTicksPerStep;
    block.floats(kX)[slot + i] -= brood.stride.x * back;
    block.floats(kY)[slot + i] -= brood.stride.y * back;
  }

  const Layout& layout = plan.layout;
  if (layout.columns == kBaseColumns) return;
  if (layout.facing != 0) {
    std::fill_n(block.floats(layout.facing) + slot, count,
                instances.stances[brood.instance].frame.turns);
  }
  const auto clear = [&](std::size_t first_column, std::size_t columns) {
    for (std::size_t column = first_column; column < first_column + columns; ++column) {
      std::fill_n(block.words(column) + slot, count, 0);
    }
  };
  clear(layout.motion, layout.columns - layout.motion);
  if (layout.label != 0) clear(layout.label, 1);
  if (layout.end != 0) clear(layout.end, 2);
  if (layout.heading != 0) fill(layout.heading, brood.heading);
  if (layout.anchor != 0) {
    std::copy_n(block.floats(kX) + slot, count, block.floats(layout.anchor) + slot);
    std::copy_n(block.floats(kY) + slot, count, block.floats(layout.anchor + 1) + slot);
  }
  const std::uint32_t fan = brood.first_number - brood.fan_start + static_cast<std::uint32_t>(done);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = slot + i;
    if (plan.angle_step != 0) {
      const double turns = plan.angle_step * (fan + static_cast<std::uint32_t>(i));
      block.floats(layout.aim)[at] = narrow(turns - std::floor(turns));
    }
    if (layout.id != 0)
      block.words(layout.id)[at] = first_id + static_cast<std::uint32_t>(done + i);
    if (layout.color != 0) {
      block.words(layout.color)[at] = brood.color ? *brood.color : pick_color(plan, keys[i]);
    }
    if (layout.size != 0)
      block.floats(layout.size)[at] = pick(plan.size, keys[i], RandomStream::size);
    if (layout.mass != 0)
      block.floats(layout.mass)[at] = pick(plan.mass, keys[i], RandomStream::mass);
  }
}

std::uint64_t Nursery::bear(Stage& stage, const Brood& brood, std::uint64_t count) {
  Stream& stream = stage.streams[brood.emitter];
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const std::uint32_t capacity =
      instances.seats[brood.instance].driven ? stream.plan.driven_capacity : stream.plan.capacity;
  const std::size_t room =
      closed ? 0
             : std::min<std::size_t>(capacity - std::min(state.alive, capacity), budget_ - alive_);
  const auto admitted = static_cast<std::size_t>(std::min<std::uint64_t>(count, room));
  std::size_t done = 0;
  while (done < admitted) {
    Block* const block = stream.blocks.block_with_room(pool, stream.plan.layout.slots);
    if (block == nullptr) break;
    if (stream.blocks.unsettled == nullptr) stream.blocks.unsettled = block;
    const std::size_t part = std::min<std::size_t>(admitted - done, block->slots - block->used);
    write(stream.plan, *block, block->occupy(part), part, brood, done, state.next_id);
    done += part;
  }
  state.next_id += static_cast<std::uint32_t>(count);
  state.alive += static_cast<std::uint32_t>(done);
  alive_ += done;
  stream.counts.alive += done;
  stream.counts.emitted += done;
  stream.counts.dropped += count - done;
  return done;
}

std::uint64_t Nursery::bear_own(Stage& stage, Brood& brood, std::uint64_t count) {
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  brood.first_number = state.next_number;
  state.next_number += static_cast<std::uint32_t>(count);
  return bear(stage, brood, count);
}

void Nursery::burst(Stage& stage, Brood brood, std::uint64_t count) {
  brood.fan_start = stage.state(brood.instance, brood.emitter).next_number;
  bear_own(stage, brood, count);
}

void Nursery::place(Stage& stage, Brood& brood) {
  Stream& stream = stage.streams[brood.emitter];
  const Layout& layout = stream.plan.layout;
  const Frame& frame = instances.stances[brood.instance].frame;
  const Surroundings world{.sole_instance = brood.instance,
                           .stances = instances.stances.data(),
                           .framed = !frame.is_plain()};
  std::uint32_t number = 0;
  for (const PlacedParticle& placed : stream.plan.source->particles) {
    ++number;
    if (bear_own(stage, brood, 1) == 0) continue;
    // Launch it now, so that what it does not say comes from the emitter and what it says stays.
    Block& block = *stream.blocks.last;
    launch_(stream.plan, world, block);
    const std::size_t slot = block.used - 1U;
    if (placed.position) {
      const Vec2 offset = frame.vector(narrow(*placed.position));
      block.floats(kX)[slot] = brood.position.x + offset.x;
      block.floats(kY)[slot] = brood.position.y + offset.y;
    }
    if (placed.velocity) {
      const Vec2 velocity = frame.vector(narrow(*placed.velocity));
      block.floats(kVx)[slot] = velocity.x;
      block.floats(kVy)[slot] = velocity.y;
    }
    if (placed.color) block.words(layout.color)[slot] = pack(*placed.color);
    if (placed.size) block.floats(layout.size)[slot] = narrow(*placed.size);
    if (placed.mass) block.floats(layout.mass)[slot] = narrow(*placed.mass);
    if (!placed.glyphs.empty()) block.words(layout.label)[slot] = number;
  }
}

bool Nursery::take_in(Stage& stage, std::size_t emitter, const ListKind& kind,
                      const std::uint32_t* words, const Layout& layout) {
  Stream& stream = stage.streams[emitter];
  const std::size_t instance = words[kTag] >> 16;
  EmitterState& state = stage.state(instance, emitter);
  std::size_t& total = kind.remains ? remains_ : alive_;
  if (total >= budget_ || !migrate(words, layout, stream.plan, state,
                                   instances.stances[instance].frame, stream.*kind.list, pool)) {
    return false;
  }
  ++total;
  ++(kind.remains ? state.remains : state.alive);
  if (!kind.remains) ++stream.counts.alive;
  return true;
}

void Nursery::write_off(Stage& stage, std::size_t emitter, const ListKind& kind,
                        std::size_t instance) {
  if (!kind.remains) return bury(stage, emitter, instance, 1);
  --stage.state(instance, emitter).remains;
  --remains_;
}

// No step comes to compact the lists of the paused.
void Nursery::tidy(BlockList& list, const ListKind& kind, const Layout& layout) {
  std::size_t blocks = 0;
  std::size_t live = 0;
  for (const Block* block = list.first; kind.paused && block != nullptr; block = block->next) {
    ++blocks;
    live += block->live;
  }
  if (blocks > 1 && 4 * live < 3 * blocks * layout.slots)
    compact_(list.first, blocks, layout.columns);
  list.drop_if(pool, [](const Block& block) { return block.live + block.fallen == 0; });
}

void Nursery::keep_trail(Stage& stage, std::size_t emitter, const Block& block, std::size_t slot,
                         float age) {
  Stream& stream = stage.streams[emitter];
  const Layout& layout = stream.plan.layout;
  Block* const to =
      remains_ < budget_ ? stream.remains.block_with_room(pool, layout.slots) : nullptr;
  if (to == nullptr) return;
  const std::size_t copy = to->append(block, slot, layout.columns);
  to->words(layout.end)[copy] = now;
  to->floats(layout.end + 1)[copy] = age;
  to->stepped = to->used;
  if (copy % kGroup == 0) to->pad(layout.columns);
  ++stage.state(block.instance(slot), emitter).remains;
  ++remains_;
}

void Nursery::drop_trails(Stage& stage, std::size_t emitter) {
  Stream& stream = stage.streams[emitter];
  if (stream.remains.first == nullptr) return;
  const EmitterPlan& plan = stream.plan;
  stream.remains.for_each([&](Block& block, std::size_t slot) {
    // Drawing may go back by a step.
    const std::uint32_t steps = now - block.words(plan.layout.end)[slot];
    if (static_cast<float>(steps) < plan.trail->length + 1) return;
    block.remove(slot, false);
    write_off(stage, emitter, kLists[1], block.instance(slot));
  });
  stream.remains.drop_empty(pool, &Block::live);
}

}  // namespace mote
