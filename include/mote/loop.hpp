// Seamless loops, made by repeating the births and not by blending pictures.
#pragma once

#include <cstdint>

#include "mote/api.h"
#include "mote/effect.hpp"
#include "mote/execution.hpp"

namespace mote {

struct Loop {
  /// The effect, with its rates, repeats, turbulence and step rate adjusted so that whole numbers
  /// of them fit one round of the loop. What happened only once now happens in every round.
  Effect effect;

  /// From this time on, which begins a round, each round looks like the one before.
  double start = 0;
};

/// Makes a loop of `seconds`, for a play with this seed in a world at the new effect's step rate.
/// It simulates the effect to check this, and throws std::runtime_error with the reason if it
/// cannot loop. Throws std::invalid_argument unless `seconds` is from 0.001 to 1e6.
MOTE_API Loop make_loop(const Effect& effect, double seconds, std::uint64_t seed,
                        Execution execution = {});

}  // namespace mote
