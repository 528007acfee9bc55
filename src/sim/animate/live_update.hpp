// Evaluates an instance's live keys into its rows of the LiveState. Nothing here allocates.
#pragma once

#include <cstdint>

#include "sim/state/world_state.hpp"

namespace mote::sim {

enum class LiveUpdate : std::uint8_t {
  start,   ///< For a new or reloaded instance. Its colliders have been at rest.
  values,  ///< After its parameters have been set or restored.
  step,    ///< Before a step. Only what changes with time is evaluated, and colliders move.
};

/// `age` is the steps since the instance's prewarm began. Forces take the values of the middle of
/// the last of those steps, and poses those of its end.
void update_live(EffectRuntime& effect, std::uint16_t instance, std::int64_t age,
                 LiveUpdate update);

/// The same at the present step, if the effect has any live key.
inline void update_live(const WorldState& world, std::uint16_t instance, LiveUpdate update) {
  const InstanceSlot& slot = world.instances[instance];
  if (slot.effect->compiled.live.empty()) return;
  update_live(*slot.effect, instance, world.now_of(*slot.effect) - slot.start_step, update);
}

}  // namespace mote::sim
