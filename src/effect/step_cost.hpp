// An estimate of the cost of a step. A capacity within the limits could still take days per step.
#pragma once

#include <cstddef>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// The unit is about a nanosecond: a plain particle's move, or the gravity of one pair.
inline constexpr double kMaxStepCost = 1e11;

/// The cost of a step for each emitter, when all are at these capacities.
std::vector<double> step_costs(const EffectData& effect, const std::vector<double>& capacities);

}  // namespace mote
