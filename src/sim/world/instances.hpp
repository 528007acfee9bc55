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

void set_time_scale(Simulation& simulation, std::uint16_t instance, float scale);
void set_rate(WorldState& world, std::uint16_t instance, std::size_t emitter, double rate);
void move_field(WorldState& world, std::uint16_t instance, std::size_t field, Vec2 position);
void stop(WorldState& world, std::uint16_t instance);
void stop_emitter(WorldState& world, std::uint16_t instance, std::size_t emitter);
void kill(WorldState& world, std::uint16_t instance);
bool kill_particle(WorldState& world, std::uint16_t instance, std::size_t emitter,
                   std::uint32_t id);

/// Sets `paused` or `asleep`. `steps_back` is the time that is being drawn, at which it stays.
void set_frozen(WorldState& world, std::uint16_t instance, bool InstanceSlot::*reason, bool frozen,
                float steps_back);

/// After a step: moves the start of frozen instances on by one step, so that they do not age.
void hold_frozen_instances(WorldState& world, EffectRuntime& effect);

/// Frees the slots of the finished instances from `effect.playing[first]` on, and reports them.
/// Those entries must have been swept.
void release_finished_instances(WorldState& world, EffectRuntime& effect, std::size_t first = 0);

}  // namespace mote::sim
