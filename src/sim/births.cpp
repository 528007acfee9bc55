#include "births.hpp"

#include <algorithm>
#include <cmath>

#include "portable_math.hpp"
#include "traits.hpp"

namespace mote {
namespace {

/// The wait before the birth with this number in a Poisson process, in mean waits.
double exponential_gap(KeySeries keys, std::uint32_t number) {
  return -portable_log((random_bits(keys.key(number), Purpose::gap) + 0.5) * 0x1p-32);
}

/// The tick that lies `ticks` after `start`, rounded down.
std::int64_t after(std::int64_t start, double ticks) {
  return ticks < 4e18 ? start + static_cast<std::int64_t>(ticks) : kNever - 1;
}

}  // namespace

std::uint64_t pick_count(Range range, std::uint32_t key) {
  const auto choices = static_cast<std::uint64_t>(range.high - range.low) + 1;
  return static_cast<std::uint64_t>(range.low) + (random_bits(key, Purpose::count) * choices >> 32);
}

EmitterState initial_state(const EmitterPlan& plan, std::uint64_t seed, std::size_t emitter) {
  const std::uint64_t bits = combine(seed, emitter);
  EmitterState state;
  state.keys = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  if (plan.schedule.gap > 0 || plan.source->burst.high > 0 || plan.schedule.loop != kNever) {
    state.next_start = state.loop_start = plan.schedule.delay;
  }
  return state;
}

Nursery::Nursery(std::size_t budget, Simd simd)
    : budget_(budget), write_keys_(keys_kernel(simd)), launch_(launch_kernel(simd)) {}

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
    const auto ticks = static_cast<int>(first_ago - gap * (first + i));
    births[i] =
        last_tick - static_cast<std::uint32_t>(std::clamp<int>(ticks, 0, kTicksPerStep - 1));
  }

  const Layout& layout = plan.layout;
  if (layout.columns == kBaseColumns) return;
  const auto clear = [&](std::size_t first_column, std::size_t columns) {
    for (std::size_t column = first_column; column < first_column + columns; ++column) {
      std::fill_n(block.words(column) + slot, count, 0);
    }
  };
  clear(layout.motion, layout.columns - layout.motion);
  if (layout.label != 0) clear(layout.label, 1);
  if (layout.end != 0) clear(layout.end, 2);
  if (layout.heading != 0) fill(layout.heading, brood.heading);
  if (layout.anchor != 0) fill(layout.anchor, brood.position);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t at = slot + i;
    if (layout.id != 0)
      block.words(layout.id)[at] = first_id + static_cast<std::uint32_t>(done + i);
    if (layout.color != 0) {
      block.words(layout.color)[at] = brood.color ? *brood.color : pick_color(plan, keys[i]);
    }
    if (layout.size != 0) block.floats(layout.size)[at] = pick(plan.size, keys[i], Purpose::size);
    if (layout.mass != 0) block.floats(layout.mass)[at] = pick(plan.mass, keys[i], Purpose::mass);
  }
}

std::uint64_t Nursery::bear(Stage& stage, const Brood& brood, std::uint64_t count) {
  Stream& stream = stage.streams[brood.emitter];
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const std::size_t room =
      closed ? 0 : std::min<std::size_t>(stream.plan.capacity - state.alive, budget_ - alive_);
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

void Nursery::place(Stage& stage, Brood& brood) {
  Stream& stream = stage.streams[brood.emitter];
  const Layout& layout = stream.plan.layout;
  std::uint32_t number = 0;
  for (const Placed& placed : stream.plan.source->particles) {
    ++number;
    if (bear_own(stage, brood, 1) == 0) continue;
    // Launch it now, so that what it does not say comes from the emitter and what it says stays.
    Block& block = *stream.blocks.last;
    launch_(stream.plan, block);
    const std::size_t slot = block.used - 1U;
    if (placed.position) {
      block.floats(kX)[slot] = brood.position.x + narrow(placed.position->x);
      block.floats(kY)[slot] = brood.position.y + narrow(placed.position->y);
    }
    if (placed.velocity) {
      block.floats(kVx)[slot] = narrow(placed.velocity->x);
      block.floats(kVy)[slot] = narrow(placed.velocity->y);
    }
    if (placed.color) block.words(layout.color)[slot] = pack(*placed.color);
    if (placed.size) block.floats(layout.size)[slot] = narrow(*placed.size);
    if (placed.mass) block.floats(layout.mass)[slot] = narrow(*placed.mass);
    if (!placed.glyphs.empty()) block.words(layout.label)[slot] = number;
  }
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
    --stage.state(block.instance(slot), emitter).remains;
    --remains_;
  });
  stream.remains.drop_empty(pool, &Block::live);
}

// The count comes from the time since the start, never from a sum, so it cannot drift.
void Nursery::flow_evenly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick) {
  const SchedulePlan& schedule = stage.streams[brood.emitter].plan.schedule;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const std::int64_t elapsed = until - state.flow_start;
  // A birth within half a tick of the step's end is on it: rates such as 0.1 are not exact.
  const auto reached =
      static_cast<std::int64_t>((static_cast<double>(elapsed) + 0.5) / schedule.gap);
  const std::int64_t total =
      elapsed >= schedule.duration ? schedule.quota : std::min(reached, schedule.quota);
  if (total > state.flowed) {
    brood.gap = schedule.gap;
    brood.ticks_ago = static_cast<double>(tick - state.flow_start) -
                      static_cast<double>(state.flowed + 1) * schedule.gap;
    bear_own(stage, brood, static_cast<std::uint64_t>(total - state.flowed));
    state.flowed = total;
  }
  if (total == schedule.quota) {
    state.flow_start = kNever;
  } else {
    state.due = after(state.flow_start, static_cast<double>(total + 1) * schedule.gap - 1);
  }
}

void Nursery::flow_randomly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick) {
  const SchedulePlan& schedule = stage.streams[brood.emitter].plan.schedule;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const auto end = static_cast<double>(std::min(until - state.flow_start, schedule.duration));
  brood.gap = 0;
  while (state.next_random <= end) {
    brood.ticks_ago = static_cast<double>(tick - state.flow_start) - state.next_random;
    const bool full = bear_own(stage, brood, 1) == 0;
    // A flood that would all be dropped is counted at its mean, not drawn one by one.
    const double flood = full ? (end - state.next_random) / schedule.gap : 0;
    if (flood > 1000) {
      bear_own(stage, brood, static_cast<std::uint64_t>(flood));
      state.next_random = end;
    }
    state.next_random += exponential_gap(state.keys, state.next_number) * schedule.gap;
    // Keep the sum small, where a double resolves the shortest gaps.
    if (schedule.duration == kNever && state.next_random > end && end > 0x1p24) {
      state.flow_start += static_cast<std::int64_t>(end);
      state.next_random -= end;
      break;
    }
  }
  if (state.next_random > static_cast<double>(schedule.duration)) {
    state.flow_start = kNever;
  } else {
    state.due = after(state.flow_start, state.next_random);
  }
}

void Nursery::start(Stage& stage, Brood& brood, std::int64_t tick) {
  const EmitterPlan& plan = stage.streams[brood.emitter].plan;
  const SchedulePlan& schedule = plan.schedule;
  const bool loops = schedule.loop != kNever;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  brood.gap = 0;
  brood.ticks_ago = static_cast<double>(tick - state.next_start);
  if (loops && state.starts == schedule.starts_per_loop) {
    state.starts = state.next_number = 0;
    state.loop_start = state.next_start;
    state.flow_start = kNever;
    place(stage, brood);
  }
  bear_own(stage, brood, pick_count(plan.source->burst, state.keys.key(state.starts++)));
  if (schedule.gap > 0 && state.flow_start == kNever) {
    state.flow_start = state.next_start;
    state.flowed = 0;
    // The start takes part, or a run without a birth would be followed by the same run for ever.
    const KeySeries keys{state.keys.offset, state.keys.mask + state.starts};
    if (plan.source->timing == Timing::random) {
      state.next_random = exponential_gap(keys, state.next_number) * schedule.gap;
    }
  }
  if (loops && state.starts == schedule.starts_per_loop) {
    state.next_start = state.loop_start + schedule.loop;
  } else {
    state.next_start = schedule.repeat == kNever ? kNever : state.next_start + schedule.repeat;
  }
}

void Nursery::emit(Stage& stage, Brood brood, std::int64_t tick) {
  const bool even = stage.streams[brood.emitter].plan.source->timing == Timing::even;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  brood.keys = state.keys;
  if (tick == 0) place(stage, brood);

  while (true) {
    state.due = kNever;
    if (state.flow_start != kNever) {
      const std::int64_t until = std::min(tick, state.next_start);
      if (even) {
        flow_evenly(stage, brood, until, tick);
      } else {
        flow_randomly(stage, brood, until, tick);
      }
    }
    if (state.next_start > tick) break;

    start(stage, brood, tick);
  }
  state.due = std::min(state.due, state.next_start);
}

}  // namespace mote
