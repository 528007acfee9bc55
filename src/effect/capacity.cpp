#include "effect/capacity.hpp"

#include <algorithm>
#include <cmath>

#include "effect/limits.hpp"

namespace mote {
namespace {

/// Multiplication in which nothing of something endless is nothing.
double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }

/// A bound on how often something happens: at most `at_once + rate * w` times within any w seconds,
/// and `total` times in all.
struct Flow {
  double at_once = 0;
  double rate = 0;
  double total = 0;
  bool guessed = false;  ///< The data gives no firm bound.

  [[nodiscard]] double within(double seconds) const {
    return std::min(total, at_once + times(rate, seconds));
  }

  void add(const Flow& other, double factor) {
    at_once += times(other.at_once, factor);
    rate += times(other.rate, factor);
    total += times(other.total, factor);
    guessed = guessed || other.guessed;
  }
};

Flow own_births(const Emitter& emitter, double loop) {
  const bool repeats = emitter.repeat != kEndless;
  const double starts = repeats && loop == kEndless ? emitter.cycles : repeats ? kEndless : 1;
  const auto placed = static_cast<double>(emitter.particles.size());
  Flow flow{.at_once = placed + emitter.burst.high,
            .rate = emitter.burst.high / emitter.repeat,
            .total = placed + times(emitter.burst.high, starts)};
  if (repeats && loop != kEndless) flow.add({0, 1 / loop, kEndless}, placed);
  if (emitter.rate == 0) return flow;

  // A Poisson count of mean m exceeds 1.25 m + 64 with a probability below 1e-12.
  const bool random = emitter.timing == Timing::random;
  const double rate = emitter.rate * (random ? 1.25 : 1);
  const double slack = random ? 64 : 1;
  const double per_start = rate * emitter.duration + slack;
  flow.add({slack, rate, times(per_start, starts)}, 1);
  return flow;
}

class Estimator {
 public:
  explicit Estimator(const EffectData& effect)
      : effect_(effect), births_(effect.emitters.size()), links_(effect.emitters.size()) {
    for (std::size_t parent = 0; parent < effect.emitters.size(); ++parent) {
      for (const Spawn& spawn : effect.emitters[parent].spawns) {
        links_[find_emitter(effect, spawn.emitter).value()].push_back({parent, &spawn});
      }
    }
  }

  double capacity(std::size_t index) {
    const Emitter& emitter = effect_.emitters[index];
    if (emitter.capacity) return *emitter.capacity;
    const Flow flow = births(index);
    // A particle holds its place until the end of the step in which it dies. Its trail, which
    // then stays for a while, counts toward a like share of the world's budget.
    const double step = 1 / effect_.step_rate;
    const double stay =
        emitter.lifetime.high + step + (emitter.trail ? emitter.trail->length + step : 0);
    const double most = std::ceil(flow.within(stay));
    constexpr auto kDefault = static_cast<double>(limits::kDefaultCapacity);
    if (most == kEndless) return std::max(kDefault, own_births(emitter, effect_.loop).at_once);
    return flow.guessed ? std::max(kDefault, most) : most;
  }

 private:
  struct Link {
    std::size_t parent;
    const Spawn* spawn;
  };

  Flow births(std::size_t index) {
    if (births_[index]) return *births_[index];
    births_[index] = Flow{kEndless, kEndless, kEndless};  // what a cycle of spawns finds here
    Flow flow = own_births(effect_.emitters[index], effect_.loop);
    for (const Link& link : links_[index]) flow.add(events(link), link.spawn->count.high);
    births_[index] = flow;
    return flow;
  }

  Flow events(const Link& link) {
    const Emitter& parent = effect_.emitters[link.parent];
    const Spawn& spawn = *link.spawn;
    Flow flow = births(link.parent);
    const double life = parent.lifetime.high;
    if (spawn.on == Trigger::alive) {
      const double parents = std::min(flow.within(life), capacity(link.parent));
      flow = {parents, times(parents, spawn.rate), times(flow.total, times(life, spawn.rate)),
              flow.guessed};
    } else if (spawn.on != Trigger::birth) {
      // Deaths, apexes and collisions come as often as births in the long run, but may bunch up.
      // How much is known for deaths of old age; otherwise, allow for two seconds' worth at once.
      const bool old_age = spawn.on == Trigger::death && life != kEndless;
      flow.at_once = flow.within(old_age ? life : 2);
      flow.guessed = flow.guessed || !old_age;
      if (spawn.on != Trigger::death && !spawn.kill) flow.total = times(flow.total, kEndless);
    }
    if (spawn.chance >= 0.5) return flow;
    Flow thinned{.at_once = std::min(flow.at_once, 32.0), .total = std::min(flow.total, 32.0)};
    thinned.add(flow, 2 * spawn.chance);
    return thinned;
  }

  const EffectData& effect_;
  std::vector<std::optional<Flow>> births_;
  std::vector<std::vector<Link>> links_;
};

}  // namespace

std::vector<double> capacities_of(const EffectData& effect) {
  Estimator estimator(effect);
  std::vector<double> capacities;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    capacities.push_back(estimator.capacity(i));
  }
  return capacities;
}

}  // namespace mote
