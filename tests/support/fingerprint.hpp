// One run of a random effect, boiled down to two numbers that every platform must agree on.
#pragma once

#include <cstdint>

#include "mote/film.hpp"
#include "mote/world.hpp"
#include "support/fnv.hpp"
#include "support/game.hpp"
#include "support/observer.hpp"
#include "support/random_effect.hpp"

namespace mote::test {

struct Fingerprint {
  std::uint64_t state = 0;
  std::uint64_t pixels = kFnvStart;

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

/// Plays three instances, renders them both on and between steps, and then runs a random game. The
/// state covers all that the game can read.
inline Fingerprint fingerprint(std::uint64_t seed, double crowd, Execution execution) {
  const Effect effect = random_effect(seed, {.crowd = crowd, .wild = true});
  World world({.step_rate = effect.step_rate(),
               .max_particles = 3 * effect.capacity(),
               .execution = execution});
  Film film(effect.canvas(), {.execution = execution});
  Fingerprint result;
  const auto shoot = [&](double time) {
    result.pixels = fnv1a(std::as_bytes(film.shoot(world, time).pixels), result.pixels);
  };
  Game game{.effects = {effect}, .state = seed, .reloads = true, .step_rate = effect.step_rate()};
  Instance* next = game.instances;
  for (const float time : {0.11F, 0.25F, 0.71F}) {
    *next++ = world.play(effect, {.position = {time * 40, -7}});
    shoot(time);
  }
  if (seed % 3 == 0) game.add_world_objects(world);
  game.run(world, 20);
  game.run_frames(world, 15);
  Game cosmetics{.effects = game.effects, .state = seed, .cosmetic = true};
  if (seed % 4 == 1) cosmetics.run(world, 20);
  for (int i = 0; i < 6; ++i) game.act(world);
  shoot((static_cast<double>(world.steps()) + 0.6) / effect.step_rate());

  // The bytes of a snapshot hold all of the state, and must themselves agree.
  std::vector<std::byte> snapshot(world.save({}));
  world.save(snapshot);
  result.state = world.hash() ^ observe(world, game);
  for (const std::byte byte : snapshot)
    result.state = result.state * 31 + std::to_integer<unsigned>(byte);
  return result;
}

}  // namespace mote::test
