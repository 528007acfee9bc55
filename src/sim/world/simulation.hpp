// The instances of a world, and the systems that work on them.
//
//   Spawner          writes new particles                    emit/spawner.hpp
//   InstanceMotion   interpolates the moves of instances     instance_motion.hpp
//   Stepper          runs one step of the particles          stepper.hpp
//
// The rest is free functions: instances.hpp has what a game does to an instance, effects.hpp loads
// effects, reload.hpp reloads them, and inspect.hpp reads particles.
#pragma once

#include "mote/world.hpp"
#include "sim/emit/spawner.hpp"
#include "sim/state/world_state.hpp"
#include "sim/world/instance_motion.hpp"
#include "sim/world/stepper.hpp"

namespace mote::sim {

struct Simulation {
  Simulation(const WorldOptions& options, const Level& level, bool cosmetic)
      : state(options, level, cosmetic), spawner(state), motion(state), stepper(state, spawner) {}
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Times the game's moves, and spawns the births that the last step deferred.
  void begin_update(const Advance& advance);

  /// `lag` is the part of the step that lies after the time that is drawn.
  void step(double lag);

  WorldState state;
  Spawner spawner;
  InstanceMotion motion;
  Stepper stepper;

 private:
  void resume_last_step(EffectRuntime& effect, const Advance& advance);
  void step_effects(EffectList effects, double lag);
  void step_own_clock(EffectRuntime& effect);
};

}  // namespace mote::sim
