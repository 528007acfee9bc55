// The calls of World that must not change its state, for a world that a Game plays in.
#pragma once

#include <cstdint>
#include <span>

#include "mote/world.hpp"
#include "support/fnv.hpp"
#include "support/game.hpp"

namespace mote::test {

/// A hash of numbers that is the same on every platform.
class NumberHash {
 public:
  template <class... Numbers>
  void add(Numbers... numbers) {
    const double values[] = {(static_cast<double>(numbers) + 0.0)...};  // -0 becomes 0
    value = fnv1a(std::as_bytes(std::span(values)), value);
  }

  std::uint64_t value = kFnvStart;
};

inline void observe_effect(const World& world, const Effect& effect, NumberHash& hash) {
  for (std::size_t emitter = 0; emitter < effect.emitter_count(); ++emitter) {
    const Counts counts = world.counts(effect, emitter);
    hash.add(counts.alive, counts.emitted, counts.dropped, world.crowded(effect));
  }
  const Mechanics sums = world.mechanics(effect).value_or(Mechanics{});
  hash.add(sums.kinetic_energy, sums.potential_energy, sums.momentum_x, sums.momentum_y);
  world.for_each_particle(effect, [&](const Particle& p) {
    hash.add(p.instance.id, p.emitter, p.id, p.age, p.lifetime, p.size, p.rotation, p.r, p.g, p.b,
             p.a, p.mass, p.frame);
  });
  world.for_each_span(effect, [&](const ParticleSpan& span) {
    for (std::size_t i = 0; i < span.x.size(); ++i) {
      hash.add(span.x[i], span.y[i], span.vx[i], span.vy[i]);
    }
  });
}

/// Makes every query, and returns a hash of the answers.
inline std::uint64_t observe(const World& world, const Game& game) {
  NumberHash hash;
  hash.add(world.steps(), world.lost_events());
  for (std::size_t i = 0; i < world.events().size(); ++i) {
    const Event& event = world.events()[i];
    const EventDetail& detail = world.event_details()[i];
    hash.add(static_cast<int>(event.kind), event.instance.id, event.emitter, event.id,
             event.position.x, event.position.y, event.velocity.x, event.velocity.y, event.normal.x,
             event.normal.y, detail.step, detail.collider.id, detail.scene_collider, detail.tile);
  }
  for (const Instance instance : game.instances) {
    const Rect box = world.bounds(instance).value_or(Rect{});
    const ParamValue power = world.param(instance, "power").value_or(ParamValue{});
    hash.add(world.playing(instance), box.left, box.top, box.right, box.bottom, power.number);
  }
  for (const Effect& effect : game.effects) observe_effect(world, effect, hash);
  return hash.value;
}

/// Unloads the game's effects that are not playing, and loads the first again.
inline void unload_and_preload(World& world, const Game& game) {
  for (const Effect& effect : game.effects) world.unload(effect);
  world.preload(game.effects[0]);
}

}  // namespace mote::test
