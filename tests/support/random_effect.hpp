// Seeded random effects, the same on every platform.
#pragma once

#include <cstdint>

#include "mote/effect.hpp"

namespace mote::test {

struct RandomEffectOptions {
  double crowd = 1;  ///< Scales the numbers of births.
  /// Adds what the scalar model leaves out: turbulence, hard point fields, spawn cycles, colliders
  /// and sprites, and unless the crowd is large, trails and particles that act on each other.
  bool wild = false;
  /// Adds parameters, keyframes, paths, goals and the like. Every other wild effect has them
  /// anyway.
  bool driven = false;
};

Effect random_effect(std::uint64_t seed, const RandomEffectOptions& options = {});

/// A wild effect after a few edits: changed keys, and emitters and tables that come or go.
Effect random_edit(const Effect& effect, std::uint64_t seed);

}  // namespace mote::test
