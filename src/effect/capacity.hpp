#pragma once

#include <cstddef>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

struct Capacities {
  /// Each emitter's `capacity`, or else an estimate that its births and lifetimes will not reach. A
  /// capacity reserves no memory, so the estimate errs on the high side.
  std::vector<double> emitters;

  /// For each delayed spawn, in file order: the events that may be waiting for their children at
  /// once. Each takes up the room of a particle.
  std::vector<double> waiting;
};

/// The spawns must be valid, and driven keys at their widest().
Capacities capacities_of(const EffectData& effect);

/// The pieces that an endless trail may leave behind. Each takes up the room of a particle. The
/// emitter must be that of an Effect.
double trail_pieces_of(const Emitter& emitter);

/// The most particles that one instance can have in its first `seconds`, if no game drives it. That
/// is far below its capacity if they live much longer. `source` must be the data of an Effect.
std::size_t particles_needed(const EffectData& source, double seconds);

}  // namespace mote
