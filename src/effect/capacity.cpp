#include "effect/capacity.hpp"

#include <algorithm>
#include <cmath>

#include "effect/driven_tables.hpp"
#include "effect/limits.hpp"

namespace mote {
namespace {

/// Multiplication in which 0 times infinity is 0.
double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

/// A bound on how often something happens: at most `at_once + rate * w` times within any w seconds,
/// and `total` times in all.
struct EventBound {
  double at_once = 0;
  double rate = 0;
  double total = 0;
  bool guessed = false;  ///< The data gives no firm bound.

  [[nodiscard]] double within(double seconds) const {
    return std::min(total, at_once + times(rate, seconds));
  }

  void add(const EventBound& other, double factor) {
    at_once += times(other.at_once, factor);
    rate += times(other.rate, factor);
    total += times(other.total, factor);
    guessed = guessed || other.guessed;
  }
};

EventBound own_births(const Emitter& emitter, double loop) {
  const bool repeats = emitter.repeat != kEndless;
  const double starts = repeats && loop == kEndless ? emitter.cycles : repeats ? kEndless : 1;
  const auto placed = static_cast<double>(emitter.particles.size());
  EventBound bound{.at_once = placed + emitter.burst.high,
                   .rate = emitter.burst.high / emitter.repeat,
                   .total = placed + times(emitter.burst.high, starts)};
  if (repeats && loop != kEndless) bound.add({0, 1 / loop, kEndless}, placed);
  if (emitter.rate == 0) return bound;

  // A Poisson count of mean m exceeds 1.25 m + 64 with a probability below 1e-12.
  const bool random = emitter.timing == Timing::random;
  const double rate = emitter.rate * (random ? 1.25 : 1);
  const double slack = random ? 64 : 1;
  const double per_start = rate * std::min(emitter.duration, emitter.rate_end) + slack;
  bound.add({slack, rate, times(per_start, starts)}, 1);
  return bound;
}

class Estimator {
 public:
  /// The instance runs for `horizon` seconds, its prewarm included.
  explicit Estimator(const EffectData& effect, double horizon = kEndless)
      : effect_(effect),
        horizon_(horizon),
        births_(effect.emitters.size()),
        sources_(effect.emitters.size()) {
    for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
      for (const Spawn& spawn : effect.emitters[parent].spawns) {
        sources_[find_emitter(effect, spawn.emitter).value()].push_back({parent, &spawn});
      }
    }
  }

  double capacity(std::size_t index) {
    const Emitter& emitter = effect_.emitters[index];
    if (emitter.capacity) return *emitter.capacity;
    const EventBound bound = births(index);
    // A particle occupies its slot until the end of the step in which it dies. Its trail then stays
    // for a while, and counts against an equal share of the world's budget.
    const double step = 1 / effect_.step_rate;
    const bool fades = emitter.trail && emitter.trail->length != kEndless;
    const double occupancy =
        emitter.lifetime.high + step + (fades ? emitter.trail->length + step : 0);
    const double peak = std::ceil(bound.within(occupancy));
    constexpr auto kDefault = static_cast<double>(limits::kDefaultCapacity);
    if (peak == kEndless) return std::max(kDefault, own_births(emitter, effect_.loop).at_once);
    return bound.guessed ? std::max(kDefault, peak) : peak;
  }

  double waiting_capacity(std::size_t parent, const Spawn& spawn) {
    const EventBound bound = events({parent, &spawn});
    const double peak = std::ceil(bound.within(spawn.delay.high + 1 / effect_.step_rate));
    constexpr auto kDefault = static_cast<double>(limits::kDefaultCapacity);
    return peak == kEndless ? kDefault : bound.guessed ? std::max(kDefault, peak) : peak;
  }

  /// Endless if there is no firm bound.
  double births_in_horizon(std::size_t index) {
    const EventBound bound = births(index);
    return bound.guessed ? kEndless : std::ceil(bound.within(horizon_));
  }

 private:
  struct SpawnSource {
    std::size_t parent;
    const Spawn* spawn;
  };

  EventBound births(std::size_t index) {
    if (births_[index]) return *births_[index];
    births_[index] = EventBound{kEndless, kEndless, kEndless};  // the result for a cycle of spawns
    EventBound bound = own_births(effect_.emitters[index], effect_.loop);
    for (const SpawnSource& source : sources_[index]) {
      EventBound due = events(source);
      const Range delay = source.spawn->delay;
      if (delay.high > delay.low)
        due.at_once = due.within(delay.high - delay.low);  // they bunch up
      bound.add(due, source.spawn->count.high);
    }
    births_[index] = bound;
    return bound;
  }

  EventBound events(const SpawnSource& source) {
    const Emitter& parent = effect_.emitters[source.parent];
    const Spawn& spawn = *source.spawn;
    EventBound bound = births(source.parent);
    const double life = std::min(parent.lifetime.high, horizon_);
    if (spawn.on == Trigger::alive) {
      const double parents = std::min(bound.within(life), capacity(source.parent));
      bound = {parents, times(parents, spawn.rate), times(bound.total, times(life, spawn.rate)),
               bound.guessed};
    } else if (spawn.on != Trigger::birth) {
      // Deaths, apexes and collisions come as often as births in the long run, but may bunch up.
      // For deaths of old age the lifetime bounds that. For the others, allow two seconds' worth at
      // once.
      const bool old_age = spawn.on == Trigger::death && life != kEndless;
      bound.at_once = bound.within(old_age ? life : 2);
      bound.guessed = bound.guessed || !old_age;
      if (spawn.on != Trigger::death && !spawn.kill) bound.total = times(bound.total, kEndless);
    }
    if (spawn.chance >= 0.5) return bound;
    EventBound thinned{.at_once = std::min(bound.at_once, 32.0),
                       .total = std::min(bound.total, 32.0)};
    thinned.add(bound, 2 * spawn.chance);
    return thinned;
  }

  const EffectData& effect_;
  double horizon_;
  std::vector<std::optional<EventBound>> births_;
  std::vector<std::vector<SpawnSource>> sources_;
};

}  // namespace

Capacities capacities_of(const EffectData& effect) {
  Capacities capacities;
  Estimator estimator(effect);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    capacities.emitters.push_back(estimator.capacity(i));
  }
  if (delayed_spawn_count(effect) == 0) return capacities;
  Estimator fresh(effect);  // in a cycle of spawns, an estimate depends on those before it
  for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
    const Emitter& emitter = effect.emitters[parent];
    for (std::size_t i = 0; i < emitter.spawns.size(); ++i) {
      if (!is_delayed(emitter, i)) continue;
      capacities.waiting.push_back(fresh.waiting_capacity(parent, emitter.spawns[i]));
    }
  }
  return capacities;
}

double trail_pieces_of(const Emitter& emitter) {
  if (!emitter.trail || emitter.trail->length != kEndless) return 0;
  return std::min<double>(emitter.resolved_capacity * limits::kTrailPiecesEach,
                          limits::kTrailPieces);
}

std::size_t particles_needed(const EffectData& source, double seconds) {
  const std::optional<EffectData> wide = widest_if_driven(source);
  const EffectData& effect = wide ? *wide : source;
  double prewarm = 0;
  for (const Emitter& emitter : effect.emitters) prewarm = std::max(prewarm, emitter.prewarm);
  Estimator estimator(effect, prewarm + seconds + 3 / effect.step_rate);
  double total = 0;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    total += std::min(effect.emitters[i].resolved_capacity, estimator.births_in_horizon(i));
    total += trail_pieces_of(effect.emitters[i]);
    for (const Spawn& spawn : effect.emitters[i].spawns) total += spawn.resolved_capacity;
  }
  return static_cast<std::size_t>(total);
}

}  // namespace mote
