// Emission over time: delays, bursts, rates, cycles and spawning by distance.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/emit/spawner.hpp"

namespace mote::sim {

/// The state of an emitter that has not started. Its instance must have its seed and its live keys.
EmitterState initial_state(const WorldState& world, std::uint16_t instance, std::size_t emitter);

/// Changes the rate at `tick`. The wait for the next birth stays the same fraction of an interval.
void set_birth_interval(const EmitterParams& params, EmitterState& state, double interval,
                        std::int64_t tick);

/// Spawns the particles that one emitter of an instance owes up to WorldState::emitter_tick().
void emit_scheduled(const WorldState& world, Spawner& spawner, std::uint16_t instance,
                    std::size_t emitter);

/// The same for all its emitters, and also spawns by the distance that the instance has moved.
void emit_instance(const WorldState& world, Spawner& spawner, std::uint16_t instance);

}  // namespace mote::sim
