#pragma once

#include <cstdint>

#include "effect/effect_data.hpp"

namespace mote::test {

/// Gives a valid effect eases, paths, goals and delays, and then drives keys that it picks from the
/// schema. The first parameter is a number from 0 to 2 that animations are over. Unless `wild` is
/// set, it adds only what the scalar model has.
void add_drivers(EffectData& effect, std::uint64_t seed, bool wild);

}  // namespace mote::test
