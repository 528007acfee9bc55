// Seamless loops, made by repeating the births and not by blending pictures.
#pragma once

#include <cstdint>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"

namespace mote {

struct Loop {
  /// Its rates, repeats, turbulence and step rate are nudged so that whole numbers of them fit a
  /// round. What happened only once now happens in every round.
  Effect effect;

  /// From this time on, which begins a round, each round looks like the one before.
  double start = 0;
};

/// Makes rounds of `seconds`, for a play with this seed in a world at the new effect's step rate.
/// It plays the effect to find out, and throws std::runtime_error, saying why, if it cannot loop.
MOTE_API Loop make_loop(const Effect& effect, double seconds, std::uint64_t seed,
                        Execution execution = {});

}  // namespace mote
