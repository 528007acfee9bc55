#include "mote/loop.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "base/error.hpp"
#include "base/portable_math.hpp"
#include "base/random.hpp"
#include "base/strings.hpp"
#include "effect/driven_tables.hpp"
#include "effect/limits.hpp"
#include "effect/shared_effect.hpp"
#include "effect/step_cost.hpp"
#include "mote/world.hpp"

namespace mote {
namespace {

// How long particles with no lifetime are given to die at the bounds or in some other way.
constexpr double kMaxSettleSeconds = 120;

// In the units of step_cost.hpp: the work of one step with no particles, and the most that may be
// spent on waiting for the loop's first round, unless a round itself takes a good part of that.
constexpr double kEmptyStepCost = 200;
constexpr double kMaxSettleCost = 3e10;
constexpr double kMaxSettleRounds = 30;
constexpr double kHashCost = 50;  // for each particle, once a round

double round_at_least_one(double value) { return std::max(std::floor(value + 0.5), 1.0); }

[[noreturn]] void throw_cannot_loop(const Emitter& emitter, const std::string& why) {
  throw_or_abort(std::runtime_error("the scene cannot loop: the particles of " +
                                    quote(emitter.name) + ' ' + why));
}

bool interacts(const EffectData& effect, std::size_t emitter) {
  return applies_to(effect.gravitation, effect, emitter) ||
         applies_to(effect.collisions, effect, emitter) ||
         applies_to(effect.fluid, effect, emitter) || applies_to(effect.flock, effect, emitter) ||
         (applies_to(effect.links, effect, emitter) && effect.links->spring != 0);
}

bool can_be_killed(const EffectData& effect, std::size_t emitter) {
  const auto any = [](const auto& list, auto test) {
    return std::any_of(list.begin(), list.end(), test);
  };
  const auto applies = [&](const auto& table) { return meets(table, effect, emitter); };
  return (applies_to(effect.bounds, effect, emitter) && effect.bounds->edge == Edge::kill) ||
         any(effect.emitters[emitter].spawns, [](const Spawn& spawn) { return spawn.kill; }) ||
         any(effect.fields, [&](const Field& f) { return f.kill_radius > 0 && applies(f); }) ||
         any(effect.colliders, [&](const Collider& c) { return c.kill && applies(c); });
}

/// Particles that are spawned once and never die are not spawned again in each round.
bool is_permanent(const EffectData& effect, std::size_t index) {
  const Emitter& emitter = effect.emitters[index];
  if (emitter.lifetime.low != kEndless) return false;
  if (interacts(effect, index)) {
    throw_cannot_loop(
        emitter,
        "act on each other for ever, so repeating the births does not repeat their motion");
  }
  if (can_be_killed(effect, index)) return false;
  if (emitter.repeat != kEndless ||
      (emitter.rate > 0 && std::min(emitter.duration, emitter.rate_end) == kEndless) ||
      is_spawned(effect, index)) {
    throw_cannot_loop(emitter, "keep coming and never die; give them a lifetime");
  }
  for (const Spawn& spawn : emitter.spawns) {
    if (spawn.on == Trigger::alive)
      throw_cannot_loop(emitter, "never die or stop spawning; give them a lifetime");
  }
  return true;
}

/// The nearest period of which a whole number fit the loop.
void fit_period(double& period, double loop) {
  if (period != kEndless) period = loop / round_at_least_one(loop / period);
}

/// The keys that time an emitter's starts keep the values that they have at first.
void make_drivers_periodic(Drivers& drivers, double seconds, bool of_emitter) {
  const auto sets_timing = [&](const Animation& animation) {
    const std::string& of = animation.of;
    return of_emitter && (of == "delay" || of == "duration" || of == "repeat" || of == "cycles" ||
                          of == "path.repeat");
  };
  std::erase_if(drivers.animations, sets_timing);
  std::erase_if(drivers.bindings, sets_timing);
  for (Animation& animation : drivers.animations) {
    if (animation.over.empty()) fit_period(animation.repeat, seconds);
  }
}

/// Makes a rate give a whole number of these periods in the loop.
void fit_rate(double& rate, double period, double loop) {
  if (rate == 0) return;
  const double fitted = round_at_least_one(std::abs(rate) * loop / period) * period / loop;
  rate = rate < 0 ? -fitted : fitted;
}

/// The looks that follow a clock which never starts again: a permanent particle's, or a ribbon's.
void make_looks_periodic(Emitter& emitter, bool permanent, double seconds) {
  if (emitter.sprite && (permanent || emitter.draw == DrawMode::ribbon)) {
    fit_rate(emitter.sprite->scroll.x, 1, seconds);
    fit_rate(emitter.sprite->scroll.y, 1, seconds);
  }
  if (!permanent) return;
  if (emitter.sprite && emitter.sprite->play == Playback::loop) {
    fit_rate(emitter.sprite->fps, emitter.sprite->image_count, seconds);
  }
  if (emitter.trail) fit_rate(emitter.trail->scroll, 1, seconds);
  if (emitter.draw == DrawMode::beam) fit_rate(emitter.beam.refresh, 1, seconds);
  if (emitter.tumble.low != emitter.tumble.high || emitter.drivers.find("tumble") != nullptr) {
    throw_cannot_loop(emitter, "never die, and tumble at rates of their own; give them a lifetime");
  }
  fit_rate(emitter.tumble.low, 360, seconds);
  emitter.tumble.high = emitter.tumble.low;
}

EffectData make_periodic(EffectData effect, double seconds) {
  for (Emitter& emitter : effect.emitters) {
    make_drivers_periodic(emitter.drivers, seconds, true);
    if (emitter.path) fit_period(emitter.path->repeat, seconds);
  }
  for (Field& field : effect.fields) make_drivers_periodic(field.drivers, seconds, false);
  for (Collider& collider : effect.colliders)
    make_drivers_periodic(collider.drivers, seconds, false);
  const EffectData wide = widest(effect);

  effect.loop = seconds;
  effect.step_rate = std::floor(seconds * effect.step_rate + 0.5) / seconds;
  if (effect.step_rate < 1) effect.step_rate += 1 / seconds;
  if (effect.step_rate > limits::kStepRate) effect.step_rate -= 1 / seconds;
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    Emitter& emitter = effect.emitters[i];
    emitter.prewarm = 0;
    const bool permanent = is_permanent(wide, i);
    make_looks_periodic(emitter, permanent, seconds);
    if (permanent) continue;
    if (emitter.repeat == kEndless) emitter.cycles = kEndless;
    if (emitter.duration >= emitter.repeat) emitter.duration = kEndless;
    emitter.repeat = seconds / round_at_least_one(seconds / emitter.repeat);
    if (emitter.rate > 0 && emitter.duration >= emitter.repeat && emitter.timing == Timing::even &&
        emitter.drivers.find("rate") == nullptr) {
      emitter.rate = round_at_least_one(emitter.rate * seconds) / seconds;
    }
  }
  return effect;
}

/// For each emitter, a hash of all that its particles show and will do. Ids and ages are left out,
/// since those of permanent particles keep growing.
std::vector<std::uint64_t> hash_emitters(const World& world, const Effect& effect) {
  std::vector<std::uint64_t> sums(effect.emitter_count());
  world.for_each_particle(effect, [&](const Particle& p) {
    const float tenths = std::floor(p.rotation * 10 + 0.5F);
    for (const float value :
         {p.position.x, p.position.y, p.velocity.x, p.velocity.y, p.size, p.a,
          tenths - std::floor(tenths / 3600) * 3600, static_cast<float>(p.frame)}) {
      sums[p.emitter] = combine(sums[p.emitter], bit_cast<std::uint32_t>(value + 0.F));
    }
  });
  return sums;
}

/// How many seconds of the past a picture shows, in trails and in the afterimage.
double visual_history(const EffectData& effect) {
  double trail = 0;
  for (const Emitter& emitter : effect.emitters) {
    if (emitter.trail) trail = std::max(trail, emitter.trail->length);
    if (trail == kEndless) throw_cannot_loop(emitter, "leave endless trails; give them a length");
  }
  const double kept = 1 - effect.canvas.fade;
  if (kept == 0) return trail;
  const double fading = portable_log(4096) / -portable_log(kept) / 60;
  if (!(fading > 0 && fading <= kMaxSettleSeconds)) {
    throw_or_abort(std::runtime_error(
        "the scene cannot loop: its afterimage hardly fades; raise canvas.fade"));
  }
  return trail + fading;
}

/// The work of one round with so many particles in each emitter.
double round_cost(const EffectData& effect, const std::vector<double>& particles) {
  double cost = kEmptyStepCost * effect.loop * effect.step_rate;
  for (const double each : step_costs(effect, particles))
    cost += each * effect.loop * effect.step_rate;
  for (const double count : particles) cost += count * kHashCost;
  return cost;
}

void check_settle_cost(double rounds, double cost, const Emitter& emitter) {
  if (rounds <= kMaxSettleRounds || cost <= kMaxSettleCost) return;
  throw_cannot_loop(emitter,
                    "live or wait for so many rounds that it would take minutes or more to reach "
                    "the first one that repeats; shorten their lifetime or delay");
}

/// No round repeats until an emitter's first particles have died, so many refusals need no run.
void check_least_settle_cost(const EffectData& effect) {
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const bool outlives = emitter.lifetime.low != kEndless && !can_be_killed(effect, i);
    const double life = outlives ? (emitter.lifetime.low + emitter.lifetime.high) / 2 : 0;
    const double births = emitter.rate * std::min({emitter.duration, emitter.repeat, effect.loop}) +
                          emitter.burst.low;
    std::vector<double> particles(effect.emitters.size());
    const double waiting = emitter.delay / effect.loop * round_cost(effect, particles);
    particles[i] =
        std::min(births * life / std::min(emitter.repeat, effect.loop), emitter.resolved_capacity) /
        2;
    const double rounds = births > 0 ? life / effect.loop : 0;
    check_settle_cost(emitter.delay / effect.loop + rounds,
                      waiting + rounds * round_cost(effect, particles), emitter);
  }
}

std::vector<double> count_particles(const World& world, const Effect& effect) {
  std::vector<double> counts(effect.emitter_count());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    counts[i] = static_cast<double>(world.counts(effect, i).alive);
  }
  return counts;
}

}  // namespace

Loop make_loop(const Effect& effect, double seconds, std::uint64_t seed, Execution execution) {
  if (!(seconds >= limits::kMinLoopSeconds && seconds <= 1e6)) {
    throw_or_abort(std::invalid_argument("a loop must last from 0.001 to 1e6 seconds"));
  }
  const Effect looped = make_effect(make_periodic(data_of(effect), seconds));
  const EffectData data = widest(data_of(looped));
  const double memory = visual_history(data);
  if (looped.capacity() > limits::kParticles) {
    throw_or_abort(std::runtime_error(
        "the scene cannot loop: its rounds would overlap in too many particles"));
  }

  check_least_settle_cost(data);

  // Every emitter has started by `all_started`, and the first particles of each generation have
  // died by `first_gone`.
  double all_started = 0;
  double first_gone = 0;
  double delays = 0;
  bool killed = false;
  for (std::size_t i = 0; i < data.emitters.size(); ++i) {
    const Emitter& emitter = data.emitters[i];
    const bool once = emitter.repeat == kEndless && emitter.rate > 0;
    all_started = std::max(
        all_started, emitter.delay + (once ? std::min(emitter.duration, emitter.rate_end) : 0));
    for (const Spawn& spawn : emitter.spawns) delays += spawn.delay.high;
    if (emitter.goal && emitter.lifetime.low == kEndless) first_gone += emitter.goal->arrive.high;
    killed = killed || can_be_killed(data, i);
    if (emitter.lifetime.low != kEndless) first_gone += emitter.lifetime.high;
  }
  first_gone = std::min(all_started + delays + 2 * first_gone + (killed ? kMaxSettleSeconds : 0),
                        limits::kPrewarmSteps / data.step_rate);

  World world({data.step_rate, looped.capacity(), 1, execution});
  world.play(looped, {.seed = seed});
  double round = std::ceil((all_started + delays) / seconds);  // waiting events show in no hash
  world.advance_to(round * seconds);
  double cost = 0;
  for (std::vector<std::uint64_t> before = hash_emitters(world, looped);; ++round) {
    world.advance_to((round + 1) * seconds);
    std::vector<std::uint64_t> after = hash_emitters(world, looped);
    const auto different = std::mismatch(before.begin(), before.end(), after.begin()).first;
    if (different == before.end()) return {looped, (round + std::ceil(memory / seconds)) * seconds};
    const auto emitter = static_cast<std::size_t>(different - before.begin());
    cost += round_cost(data, count_particles(world, looped));
    check_settle_cost(round, cost, data.emitters[emitter]);
    if ((round - 1) * seconds > first_gone) {
      throw_cannot_loop(
          data.emitters[emitter],
          interacts(data, emitter)
              ? "act on each other, so repeating the births does not repeat their motion"
          : data.emitters[emitter].lifetime.low == kEndless
              ? "never die, and do not come back to where they were; give them a lifetime"
              : "do not settle into a round; check their capacity, and spawns that feed "
                "themselves");
    }
    before = std::move(after);
  }
}

}  // namespace mote
