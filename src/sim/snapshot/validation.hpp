// The checks of a snapshot's values. Each tells whether no later step can be broken by them.
#pragma once

#include <cstdint>

#include "sim/snapshot/saved_state.hpp"
#include "sim/snapshot/word_kernel.hpp"

namespace mote::sim {

/// Far beyond any real run, and far from overflowing.
inline constexpr std::int64_t kMaxStep = std::int64_t{1} << 45;

bool is_valid(Vec2 position);
bool is_valid(const OwnClock& clock);
bool is_valid(const ColliderMotion& motion);

/// `now` is the step of the instance's clock.
bool is_valid(const InstanceSlot& slot, std::int64_t now);

/// Whether a schedule could have reached this state by `tick`, as far as its next step needs.
bool is_valid(const EmitterState& state, const ScheduleParams& schedule, std::int64_t tick);

/// Whether every float is finite, and the transforms at birth and the labels are in range.
bool is_valid(const SavedList& list, const EmitterParams& params, const WordKernels& kernels);

}  // namespace mote::sim
