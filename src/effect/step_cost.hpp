// How much computing a scene may ask for. A capacity within the limits can still take days a step.
#pragma once

#include <cstddef>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// Of one step, in units of about a nanosecond: a plain particle's move, or the pull of one pair.
inline constexpr double kMaxStepCost = 1e11;

/// For each emitter, the work of a step when all are at these capacities.
std::vector<double> step_costs(const EffectData& effect, const std::vector<double>& capacities);

}  // namespace mote
