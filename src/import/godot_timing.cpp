#include "import/godot_timing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "effect/limits.hpp"
#include "import/keyframes.hpp"

namespace mote::import {
namespace {

constexpr double kVisibleJitter = 0.05;  // seconds
constexpr int kRampKeys = 8;

Emitter& hand_to_timer(Draft& draft, std::size_t index, std::vector<Spawn> spawns) {
  Emitter& timer = add_timer(draft, index, std::move(spawns));
  Emitter& e = draft.effect.emitters[index];
  timer.burst = std::exchange(e.burst, {});
  timer.cycles = std::exchange(e.cycles, kEndless);
  return timer;
}

/// The emitter has the mean delay already, which is enough if the jitter is short.
void add_jitter(Draft& draft, double jitter, std::size_t index) {
  if (jitter <= kVisibleJitter || !has_room_for_timer(draft, 1)) return;
  Emitter& timer = hand_to_timer(draft, index, {{.delay = {0, jitter}}});
  timer.delay = std::max(timer.delay - jitter / 2, 0.0);
}

/// A trail of Godot 3 is so many particles in a row that are launched alike.
bool add_chains(const GodotParticles& source, std::size_t index, bool can_time) {
  Draft& draft = source.draft;
  const SourceValue divisor = source.process["trail_divisor"];
  const double links = std::floor(divisor.number(1));
  if (links < 2) return false;
  const Emitter e = draft.effect.emitters[index];
  if (!can_time || links > limits::kSpawns ||
      !has_room_for_timer(draft, static_cast<std::size_t>(links))) {
    divisor.warn("is not carried over");
    return false;
  }
  std::vector<Spawn> spawns;
  for (int link = 0; link < links; ++link) {
    const double delay = e.rate > 0 ? link / e.rate : 0;
    spawns.push_back({.inherit_velocity = 1, .delay = {delay, delay}});
  }
  Emitter& timer = hand_to_timer(draft, index, std::move(spawns));
  Emitter& seen = draft.effect.emitters[index];
  timer.rate /= links;
  timer.burst.low = timer.burst.high = std::max(std::floor(timer.burst.high / links + 0.5), 1.0);
  timer.speed = std::exchange(seen.speed, {});
  timer.angle = e.angle;
  timer.spread = e.spread;
  timer.aim = e.aim;
  // Forces about the node would act about a child's first position.
  if (is_zero(e.radial_acceleration) && is_zero(e.tangential_acceleration) && is_zero(e.revolve)) {
    timer.shape = std::exchange(seen.shape, {});
  } else if (e.shape.type != ShapeType::point) {
    divisor.warn("the particles of a trail start from different points of the shape");
  }
  return true;
}

/// The mean life of a particle that restarts at a fraction of its cycle, whose end cuts it short.
/// All are fractions of the cycle, and `shortest` is that of a whole life.
double restart_life(double shortest, double fraction) {
  const double left = 1 - fraction;
  const double beyond = std::max(left - shortest, 0.0);
  return left - beyond * beyond / (2 * (1 - shortest));
}

}  // namespace

void ramp_up_restarts(const GodotParticles& source, Emitter& e) {
  if (e.drivers.find("rate") != nullptr) return;
  const double cycle = source.cycle();
  GodotParticles first = source;
  first.is_restart = false;
  const Range deaths = first.lifetime() * (1 / cycle);
  Animation rate{.of = "rate"};
  Animation life{.of = "lifetime"};
  double lives = 0;  // summed over the restarts of one particle so far
  double last = deaths.low;
  for (int i = 0; i <= kRampKeys; ++i) {
    const double fraction = mix(deaths, 1.0 * i / kRampKeys);
    const double restarts = source.restarts(fraction);
    const double latest = restart_life(deaths.low, (last + fraction) / 2);
    lives += (restarts - source.restarts(std::exchange(last, fraction))) * latest;
    const double mean = restarts > 0 ? lives / restarts : latest;
    const double low = std::min({deaths.low, 1 - fraction, mean});
    const double time = e.delay + fraction * cycle;
    rate.keys.push_back({time, {{e.rate * restarts / source.restarts()}}});
    life.keys.push_back({time, {{low * cycle}, {(2 * mean - low) * cycle}}});
  }
  life.keys.back().value = {{e.lifetime.low}, {e.lifetime.high}};
  e.drivers.animations.push_back(std::move(rate));
  if (e.drivers.find("lifetime") == nullptr) e.drivers.animations.push_back(std::move(life));
}

void add_godot_timer(const GodotParticles& source, std::size_t emitter, bool can_time) {
  if (!add_chains(source, emitter, can_time) && can_time)
    add_jitter(source.draft, source.jitter(), emitter);
}

}  // namespace mote::import
