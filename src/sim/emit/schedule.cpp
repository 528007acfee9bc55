#include "sim/emit/schedule.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "sim/animate/emitter_path.hpp"
#include "sim/emit/keyed_rate.hpp"

namespace mote::sim {
namespace {

/// The wait before the birth with this number in a Poisson process, in mean intervals.
double exponential_wait(SeedSequence seeds, std::uint32_t number) {
  return -portable_log((random_bits(seeds.seed(number), RandomStream::interval) + 0.5) * 0x1p-32);
}

/// The tick that lies `ticks` after `start`, rounded down.
std::int64_t tick_after(std::int64_t start, double ticks) {
  return ticks < 4e18 ? start + static_cast<std::int64_t>(ticks) : kNever - 1;
}

/// Whether the k-th birth comes at k / rate, for the file's rate.
bool has_fixed_rate(const EmitterParams& params, const EmitterState& state) {
  return state.interval_override < 0 && !params.has(feature::kRandomTiming | feature::kKeyedRate);
}

bool has_keyed_rate(const EmitterParams& params, const EmitterState& state) {
  return state.interval_override < 0 && params.has(feature::kKeyedRate);
}

double current_interval(const EmitterParams& params, const EmitterState& state) {
  return state.interval_override >= 0 ? state.interval_override : params.emission.schedule.interval;
}

/// Runs one emitter of one instance up to WorldState::emitter_tick().
class Emission {
 public:
  Emission(const WorldState& world, Spawner& spawner, std::uint16_t instance, std::size_t emitter)
      : spawner_(spawner),
        effect_(*world.instances[instance].effect),
        params_(effect_.emitters[emitter].params),
        schedule_(effect_.live.schedule(instance, params_)),
        state_(effect_.state(instance, emitter)),
        batch_(spawner.make_batch(effect_, instance, emitter)),
        tick_(world.emitter_tick(params_, instance)),
        step_end_(tick_ + batch_.segment_end) {}

  void run_schedule() {
    const bool fixed_rate = has_fixed_rate(params_, state_);
    if (tick_ == 0) spawner_.spawn_placed(effect_, batch_);
    while (true) {
      state_.next_update = kNever;
      if (state_.rate_start != kNever) {
        const std::int64_t until = std::min(tick_, state_.next_cycle);
        if (fixed_rate) {
          run_fixed_rate(until);
        } else if (has_keyed_rate(params_, state_)) {
          run_keyed_rate(until);
        } else {
          run_variable_rate(until);
        }
      }
      if (state_.next_cycle > tick_) break;
      start_cycle();
    }
    state_.next_update = std::min(state_.next_update, state_.next_cycle);
  }

  /// `distance` is the length of the instance's segment, in effect space. The emitter's own move in
  /// that time is added to it.
  void spawn_by_distance(double distance, std::int32_t segment_ticks) {
    double per_pixel = params_.emission.rate_per_pixel;
    if (params_.has(feature::kLiveEmitter)) {
      per_pixel = effect_.live.emitters[batch_.instance][batch_.emitter].rate_per_pixel;
    }
    if (params_.has(feature::kMovingEmitter)) {
      if (segment_ticks == 0) segment_ticks = kTicksPerStep;
      distance +=
          EmitterPath(params_, effect_.live, batch_.instance)
              .distance(emitter_seconds(params_, tick_), segment_ticks / ticks_per_second());
    }
    if (distance == 0 || per_pixel == 0) return;
    const std::int64_t since = tick_ - 1 - schedule_.delay;
    if (since < 0 || since % schedule_.repeat >= schedule_.duration) return;
    if (schedule_.max_cycles != 0 && since / schedule_.repeat >= schedule_.max_cycles) return;
    const double births = std::min(distance * per_pixel, 1e15);
    const double count = std::floor(state_.distance_fraction + births + 1e-5);
    batch_.interval = segment_ticks / births;
    batch_.ticks_ago =
        batch_.segment_end + segment_ticks - (1 - state_.distance_fraction) * batch_.interval;
    state_.distance_fraction = std::clamp(state_.distance_fraction + births - count, 0.0, 1.0);
    if (count > 0) spawn(static_cast<std::uint64_t>(count));
  }

 private:
  std::uint64_t spawn(std::uint64_t count) { return spawner_.spawn_next(effect_, batch_, count); }

  [[nodiscard]] double ticks_per_second() const {
    return params_.drivers.step_rate * kTicksPerStep;
  }

  [[nodiscard]] double ticks_since_rate_start() const {
    return static_cast<double>(step_end_ - state_.rate_start);
  }

  // The count comes from the time since the start, never from a running sum, so it cannot drift.
  void run_fixed_rate(std::int64_t until) {
    const double interval = schedule_.interval;
    const std::int64_t elapsed = until - state_.rate_start;
    // A birth within half a tick of the step's end counts as on it: rates such as 0.1 are inexact.
    const auto reached =
        static_cast<std::int64_t>(std::min((static_cast<double>(elapsed) + 0.5) / interval, 4e18));
    const std::int64_t total =
        elapsed >= schedule_.duration ? schedule_.quota : std::min(reached, schedule_.quota);
    if (total > state_.rate_births) {
      batch_.interval = interval;
      batch_.ticks_ago =
          ticks_since_rate_start() - static_cast<double>(state_.rate_births + 1) * interval;
      spawn(static_cast<std::uint64_t>(total - state_.rate_births));
      state_.rate_births = total;
    }
    if (total == schedule_.quota) {
      state_.rate_start = kNever;
    } else {
      state_.next_update =
          tick_after(state_.rate_start, static_cast<double>(total + 1) * interval - 1);
    }
  }

  /// For random timing, and for a rate that the game has set.
  void run_variable_rate(std::int64_t until) {
    const double interval = current_interval(params_, state_);
    const auto duration = static_cast<double>(schedule_.duration);
    const auto end = static_cast<double>(std::min(until - state_.rate_start, schedule_.duration));
    if (interval == 0) {
      if (end < duration) {
        state_.next_update = tick_after(state_.rate_start, duration);
      } else {
        state_.rate_start = kNever;
      }
      return;
    }
    if (params_.has(feature::kRandomTiming)) {
      spawn_poisson(interval, end);
    } else if (state_.next_birth <= end + 0.5) {
      const double count =
          std::min(std::floor((end + 0.5 - state_.next_birth) / interval) + 1, 1e18);
      batch_.interval = interval;
      batch_.ticks_ago = ticks_since_rate_start() - state_.next_birth;
      spawn(static_cast<std::uint64_t>(count));
      state_.next_birth += count * interval;
    }
    // Rebase the running sum, so that a double can still resolve the shortest intervals.
    if (schedule_.duration == kNever && end > 0x1p24) {
      state_.rate_start += static_cast<std::int64_t>(end);
      state_.next_birth -= end;
    }
    if (state_.next_birth > duration + 0.5) {
      state_.rate_start = kNever;
    } else {
      state_.next_update = tick_after(state_.rate_start, state_.next_birth - 1);
    }
  }

  void spawn_poisson(double interval, double end) {
    batch_.interval = 0;
    while (state_.next_birth <= end) {
      batch_.ticks_ago = ticks_since_rate_start() - state_.next_birth;
      const bool full = spawn(1) != 0;
      // Many births that would all be dropped are counted by their mean, not sampled one by one.
      if (const double dropped = full ? (end - state_.next_birth) / interval : 0; dropped > 1000) {
        spawn(static_cast<std::uint64_t>(std::min(dropped, 1e18)));
        state_.next_birth = end + interval;
      }
      state_.next_birth += exponential_wait(state_.seeds, state_.next_number) * interval;
    }
  }

  /// The k-th birth comes when the area under the rate reaches k. For random timing the areas
  /// between births are random, which makes a Poisson process of that rate.
  void run_keyed_rate(std::int64_t until) {
    const std::int64_t end = std::min(until - state_.rate_start, schedule_.duration);
    // Only a reload asks for more than a step, and it spawns nothing.
    const std::int64_t begin =
        std::max(state_.rate_births, tick_ - state_.rate_start - 2 * kTicksPerStep);
    if (begin < end) {
      const Track& rate = params_.drivers.tracks[*params_.drivers.rate];
      const double seconds = emitter_seconds(params_, state_.rate_start + begin);
      const auto ticks = static_cast<double>(end - begin);
      for (double done = 0; ticks - done > 1e-6;) {
        RatePiece piece =
            rate_piece(rate, effect_.live.values[batch_.instance],
                       seconds + done / ticks_per_second(), ticks - done, ticks_per_second());
        spawn_piece(piece, ticks_since_rate_start() - static_cast<double>(begin) - done);
        done += piece.ramp.length;
      }
    }
    state_.rate_births = std::max(state_.rate_births, end);
    if (until >= schedule_.rate_end && !params_.has(feature::kBurst)) state_.next_cycle = kNever;
    if (end >= schedule_.duration || until >= schedule_.rate_end) {
      state_.rate_start = kNever;
    } else {
      state_.next_update = tick_ + 1;
    }
  }

  void spawn_piece(RatePiece& piece, double ticks_ago) {
    if (piece.area <= 0) return;
    // A birth that rounding puts just past the end counts as on it.
    const double reach = piece.area + 1e-4 + 0.51 * piece.area / piece.ramp.length;
    batch_.interval = 0;
    if (params_.has(feature::kRandomTiming)) {
      while (state_.next_birth <= reach) {
        batch_.ticks_ago = ticks_ago - piece.ramp.time_of(state_.next_birth);
        if (const double dropped = spawn(1) != 0 ? reach - state_.next_birth : 0; dropped > 1000) {
          spawn(static_cast<std::uint64_t>(dropped));
          state_.next_birth = reach;
        }
        state_.next_birth += exponential_wait(state_.seeds, state_.next_number);
      }
    } else if (state_.next_birth <= reach) {
      const double count = std::floor(reach - state_.next_birth) + 1;
      piece.ramp.first_area = state_.next_birth;
      batch_.ticks_ago = ticks_ago;
      if (piece.ramp.slope != 0) {
        batch_.ramp = &piece.ramp;
      } else {
        batch_.interval = 1 / piece.ramp.rate;
        batch_.ticks_ago -= piece.ramp.time_of(state_.next_birth);
      }
      spawn(static_cast<std::uint64_t>(count));
      batch_.ramp = nullptr;
      state_.next_birth += count;
    }
    state_.next_birth -= piece.area;
  }

  [[nodiscard]] CountRange burst_at(std::int64_t tick) const {
    if (!params_.drivers.burst) return params_.emission.burst;
    const Track& track = params_.drivers.tracks[*params_.drivers.burst];
    const ParameterValues parameters = effect_.live.values[batch_.instance];
    const Track::Place place = track.locate(emitter_seconds(params_, tick), parameters);
    return count_range({track.value(place, 0, parameters), track.value(place, 1, parameters)});
  }

  void start_cycle() {
    const bool loops = schedule_.loop != kNever;
    batch_.interval = 0;
    batch_.ticks_ago = static_cast<double>(step_end_ - state_.next_cycle);
    if (loops && state_.cycles == schedule_.cycles_per_loop) {
      state_.cycles = state_.next_number = 0;
      state_.loop_start = state_.next_cycle;
      state_.rate_start = kNever;
      spawner_.spawn_placed(effect_, batch_);
    }
    spawner_.spawn_burst(
        effect_, batch_,
        sample_count(burst_at(state_.next_cycle), state_.seeds.seed(state_.cycles++)));
    if ((schedule_.interval > 0 || state_.interval_override >= 0) && state_.rate_start == kNever) {
      start_rate();
    }
    if (loops && state_.cycles == schedule_.cycles_per_loop) {
      state_.next_cycle = state_.loop_start + schedule_.loop;
    } else {
      const bool last = schedule_.repeat == kNever ||
                        (schedule_.max_cycles != 0 && state_.cycles >= schedule_.max_cycles);
      state_.next_cycle = last ? kNever : state_.next_cycle + schedule_.repeat;
    }
  }

  void start_rate() {
    state_.rate_start = state_.next_cycle;
    state_.rate_births = 0;
    // The cycle is mixed in. Otherwise a cycle with no birth would repeat itself for ever.
    const SeedSequence seeds{state_.seeds.offset, state_.seeds.mask + state_.cycles};
    const double interval = current_interval(params_, state_);
    const double wait =
        params_.has(feature::kRandomTiming) ? exponential_wait(seeds, state_.next_number) : 1;
    state_.next_birth = wait * (interval > 0 && !has_keyed_rate(params_, state_) ? interval : 1);
  }

  Spawner& spawner_;
  EffectRuntime& effect_;
  const EmitterParams& params_;
  const ScheduleParams& schedule_;
  EmitterState& state_;
  SpawnBatch batch_;
  std::int64_t tick_;      ///< The time that it runs up to.
  std::int64_t step_end_;  ///< Later than `tick_` if the instance defers births.
};

}  // namespace

EmitterState initial_state(const WorldState& world, std::uint16_t instance, std::size_t emitter) {
  const InstanceSlot& slot = world.instances[instance];
  const EmitterParams& params = slot.effect->emitters[emitter].params;
  const ScheduleParams& schedule = slot.effect->live.schedule(instance, params);
  const std::uint64_t bits = combine(slot.seed, emitter);
  EmitterState state;
  state.seeds = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  if (schedule.interval > 0 || params.has(feature::kBurst) || schedule.loop != kNever) {
    state.next_cycle = state.loop_start = schedule.delay;
  }
  return state;
}

void set_birth_interval(const EmitterParams& params, EmitterState& state, double interval,
                        std::int64_t tick) {
  double wait = 1;  // until the next birth, as a fraction of an interval
  if (state.rate_start != kNever) {
    const auto elapsed = static_cast<double>(tick - state.rate_start);
    const double old = has_keyed_rate(params, state) ? 0 : current_interval(params, state);
    wait = has_fixed_rate(params, state)
               ? static_cast<double>(state.rate_births + 1) - elapsed / old
           : old > 0 ? (state.next_birth - elapsed) / old
                     : state.next_birth;
  } else if (state.next_cycle == kNever ||
             (params.emission.schedule.duration == kNever && state.cycles > 0)) {
    state.rate_start = tick;  // otherwise the next cycle starts the rate
  }
  state.interval_override = interval;
  wait = std::max(wait, 0.0);
  state.next_birth = interval > 0 && state.rate_start != kNever
                         ? static_cast<double>(tick - state.rate_start) + wait * interval
                         : wait;
  state.next_update = tick;
}

void emit_scheduled(const WorldState& world, Spawner& spawner, std::uint16_t instance,
                    std::size_t emitter) {
  Emission(world, spawner, instance, emitter).run_schedule();
}

void emit_instance(const WorldState& world, Spawner& spawner, std::uint16_t instance) {
  const InstanceSlot& slot = world.instances[instance];
  if (slot.is_frozen()) return;
  const EffectRuntime& effect = *slot.effect;
  const Pair moved{slot.segment.displacement.x, slot.segment.displacement.y};
  const bool by_distance = effect.compiled.distance_emission_steps > 0 && !slot.stopped;
  for (std::size_t emitter = 0; emitter < effect.emitters.size(); ++emitter) {
    const EmitterParams& params = effect.emitters[emitter].params;
    if (world.emitter_tick(params, instance) >= effect.state(instance, emitter).next_update) {
      emit_scheduled(world, spawner, instance, emitter);
    }
    if (!by_distance || params.emission.rate_per_pixel == 0) continue;
    if (moved.x == 0 && moved.y == 0 && !params.has(feature::kMovingEmitter)) continue;
    Emission(world, spawner, instance, emitter)
        .spawn_by_distance(std::sqrt(moved.x * moved.x + moved.y * moved.y) / slot.transform.scale,
                           slot.segment.ticks);
  }
}

}  // namespace mote::sim
