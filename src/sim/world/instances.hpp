// The life cycle of instances, and what a game does to them between steps. These implement the
// methods of World, which has checked that the instance is playing and that numbers are in range.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/world/simulation.hpp"

namespace mote::sim {

Instance play(Simulation& simulation, const Effect& source, const PlayOptions& options);
void burst(Simulation& simulation, std::uint16_t instance, std::size_t emitter,
           std::uint32_t count);

void set_tint(WorldState& world, std::uint16_t instance, Color tint);
void set_rate(WorldState& world, std::uint16_t instance, std::size_t emitter, double rate);
void move_field(WorldState& world, std::uint16_t instance, std::size_t field, Vec2 position);
void stop(WorldState& world, std::uint16_t instance);
void kill(WorldState& world, std::uint16_t instance);

/// `steps_back` is the time that is being drawn, at which a paused instance stays.
void set_paused(WorldState& world, std::uint16_t instance, bool paused, float steps_back);

/// After a step: moves the start and birth times of paused instances on by one step, so that they
/// do not age.
void hold_paused_instances(WorldState& world, EffectRuntime& effect);

/// Frees the slots of the finished instances from `effect.playing[first]` on, and reports them.
void release_finished_instances(WorldState& world, EffectRuntime& effect, std::size_t first = 0);

/// Before a step: takes the instances that have finished out of the effect's InstanceUsage.
void forget_finished_instances(const WorldState& world, EffectRuntime& effect);

}  // namespace mote::sim
