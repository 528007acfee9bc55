// When the births of an emitter are due.

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "sim/births.hpp"

namespace mote {
namespace {

/// The wait before the birth with this number in a Poisson process, in mean waits.
double exponential_gap(SeedSequence keys, std::uint32_t number) {
  return -portable_log((random_bits(keys.key(number), RandomStream::gap) + 0.5) * 0x1p-32);
}

/// The tick that lies `ticks` after `start`, rounded down.
std::int64_t after(std::int64_t start, double ticks) {
  return ticks < 4e18 ? start + static_cast<std::int64_t>(ticks) : kNever - 1;
}

/// Whether its births are at k / rate, for the file's rate.
bool is_regular(const EmitterPlan& plan, const EmitterState& state) {
  return state.gap < 0 && plan.source->timing == Timing::even;
}

}  // namespace

EmitterState initial_state(const EmitterPlan& plan, std::uint64_t seed, std::size_t emitter) {
  const std::uint64_t bits = combine(seed, emitter);
  EmitterState state;
  state.keys = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  if (plan.schedule.gap > 0 || plan.source->burst.high > 0 || plan.schedule.loop != kNever) {
    state.next_start = state.loop_start = plan.schedule.delay;
  }
  return state;
}

void set_gap(const EmitterPlan& plan, EmitterState& state, double gap, std::int64_t tick) {
  const SchedulePlan& schedule = plan.schedule;
  double wait = 1;  // until the next birth, as a share of a gap
  if (state.flow_start != kNever) {
    const auto elapsed = static_cast<double>(tick - state.flow_start);
    const double old = state.gap >= 0 ? state.gap : schedule.gap;
    wait = is_regular(plan, state) ? static_cast<double>(state.flowed + 1) - elapsed / old
           : old > 0               ? (state.next_birth - elapsed) / old
                                   : state.next_birth;
  } else if (state.next_start == kNever || (schedule.duration == kNever && state.starts > 0)) {
    state.flow_start = tick;  // otherwise the next start opens the flow
  }
  state.gap = gap;
  wait = std::max(wait, 0.0);
  state.next_birth = gap > 0 && state.flow_start != kNever
                         ? static_cast<double>(tick - state.flow_start) + wait * gap
                         : wait;
  state.due = tick;
}

// The count comes from the time since the start, never from a sum, so it cannot drift.
void Nursery::flow_evenly(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick) {
  const SchedulePlan& schedule = stage.streams[brood.emitter].plan.schedule;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const std::int64_t elapsed = until - state.flow_start;
  // A birth within half a tick of the step's end is on it: rates such as 0.1 are not exact.
  const auto reached = static_cast<std::int64_t>(
      std::min((static_cast<double>(elapsed) + 0.5) / schedule.gap, 4e18));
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

void Nursery::flow_freely(Stage& stage, Brood& brood, std::int64_t until, std::int64_t tick) {
  const EmitterPlan& plan = stage.streams[brood.emitter].plan;
  const SchedulePlan& schedule = plan.schedule;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const double gap = state.gap >= 0 ? state.gap : schedule.gap;
  const auto end = static_cast<double>(std::min(until - state.flow_start, schedule.duration));
  const auto ago = [&] { return static_cast<double>(tick - state.flow_start) - state.next_birth; };
  if (gap == 0) {
    if (end < static_cast<double>(schedule.duration)) {
      state.due = after(state.flow_start, static_cast<double>(schedule.duration));
    } else {
      state.flow_start = kNever;
    }
    return;
  }
  if (plan.source->timing == Timing::even && state.next_birth <= end + 0.5) {
    const double count = std::min(std::floor((end + 0.5 - state.next_birth) / gap) + 1, 1e18);
    brood.gap = gap;
    brood.ticks_ago = ago();
    bear_own(stage, brood, static_cast<std::uint64_t>(count));
    state.next_birth += count * gap;
  }
  brood.gap = 0;
  while (plan.source->timing == Timing::random && state.next_birth <= end) {
    brood.ticks_ago = ago();
    const bool full = bear_own(stage, brood, 1) == 0;
    // A flood that would all be dropped is counted at its mean, not drawn one by one.
    if (const double flood = full ? (end - state.next_birth) / gap : 0; flood > 1000) {
      bear_own(stage, brood, static_cast<std::uint64_t>(std::min(flood, 1e18)));
      state.next_birth = end + gap;
    }
    state.next_birth += exponential_gap(state.keys, state.next_number) * gap;
  }
  // Keep the sum small, where a double resolves the shortest gaps.
  if (schedule.duration == kNever && end > 0x1p24) {
    state.flow_start += static_cast<std::int64_t>(end);
    state.next_birth -= end;
  }
  if (state.next_birth > static_cast<double>(schedule.duration) + 0.5) {
    state.flow_start = kNever;
  } else {
    state.due = after(state.flow_start, state.next_birth - 1);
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
  burst(stage, brood, pick_count(plan.source->burst, state.keys.key(state.starts++)));
  if ((schedule.gap > 0 || state.gap >= 0) && state.flow_start == kNever) {
    state.flow_start = state.next_start;
    state.flowed = 0;
    // The start takes part, or a run without a birth would be followed by the same run for ever.
    const SeedSequence keys{state.keys.offset, state.keys.mask + state.starts};
    const double gap = state.gap >= 0 ? state.gap : schedule.gap;
    const bool random = plan.source->timing == Timing::random;
    state.next_birth =
        (random ? exponential_gap(keys, state.next_number) : 1) * (gap > 0 ? gap : 1);
  }
  if (loops && state.starts == schedule.starts_per_loop) {
    state.next_start = state.loop_start + schedule.loop;
  } else {
    const bool last =
        schedule.repeat == kNever || (schedule.cycles != 0 && state.starts >= schedule.cycles);
    state.next_start = last ? kNever : state.next_start + schedule.repeat;
  }
}

void Nursery::emit(Stage& stage, Brood brood, std::int64_t tick) {
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const bool regular = is_regular(stage.streams[brood.emitter].plan, state);
  brood.keys = state.keys;
  if (tick == 0) place(stage, brood);

  while (true) {
    state.due = kNever;
    if (state.flow_start != kNever) {
      const std::int64_t until = std::min(tick, state.next_start);
      if (regular) {
        flow_evenly(stage, brood, until, tick);
      } else {
        flow_freely(stage, brood, until, tick);
      }
    }
    if (state.next_start > tick) break;

    start(stage, brood, tick);
  }
  state.due = std::min(state.due, state.next_start);
}

void Nursery::lay(Stage& stage, Brood brood, std::int64_t tick, double distance) {
  const EmitterPlan& plan = stage.streams[brood.emitter].plan;
  const SchedulePlan& schedule = plan.schedule;
  const std::int64_t since = tick - 1 - schedule.delay;
  if (since < 0 || since % schedule.repeat >= schedule.duration) return;
  if (schedule.cycles != 0 && since / schedule.repeat >= schedule.cycles) return;
  EmitterState& state = stage.state(brood.instance, brood.emitter);
  const double births = std::min(distance * plan.source->rate_per_pixel, 1e15);
  const double count = std::floor(state.travelled + births + 1e-5);
  brood.keys = state.keys;
  brood.gap = kTicksPerStep / births;
  brood.ticks_ago = kTicksPerStep - (1 - state.travelled) * brood.gap;
  state.travelled = std::clamp(state.travelled + births - count, 0.0, 1.0);
  if (count > 0) bear_own(stage, brood, static_cast<std::uint64_t>(count));
}

}  // namespace mote
