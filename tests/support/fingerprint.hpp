// One run of a random effect, boiled down to two numbers that every platform must agree on.
#pragma once

#include <cstdint>

#include "mote/film.hpp"
#include "mote/world.hpp"
#include "support/random_effect.hpp"

namespace mote::test {

struct Fingerprint {
  std::uint64_t state = 0;
  std::uint64_t pixels = 0xcbf29ce484222325U;  // FNV-1a

  friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
};

/// Plays three instances, and films them both on and between steps.
inline Fingerprint fingerprint(std::uint64_t seed, double crowd, Execution execution) {
  const Effect effect = random_effect(seed, {.crowd = crowd, .wild = true});
  World world({.step_rate = effect.step_rate(),
               .max_particles = 3 * effect.capacity(),
               .execution = execution});
  Film film(effect.canvas(), {.execution = execution});
  Fingerprint result;
  for (const float time : {0.11F, 0.25F, 0.71F}) {
    world.play(effect, {.position = {time * 40, -7}});
    for (const Color pixel : film.shoot(world, time).pixels) {
      for (const std::uint8_t byte : {pixel.r, pixel.g, pixel.b, pixel.a}) {
        result.pixels = (result.pixels ^ byte) * 0x100000001b3U;
      }
    }
  }
  world.advance_to(1.5);
  result.state = world.hash();
  return result;
}

}  // namespace mote::test
