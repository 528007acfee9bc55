// A world's state, and the systems that work on it.
//
//   Spawner          writes new particles                    emit/spawner.hpp
//   InstanceMotion   interpolates the moves of instances     instance_motion.hpp
//   Stepper          runs one step of the particles          stepper.hpp
//
// The rest is free functions: instances.hpp has what a game does to an instance, effects.hpp adds
// and reloads effects, inspect.hpp reads particles, and snapshot/ saves and restores.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "mote/world.hpp"
#include "sim/emit/spawner.hpp"
#include "sim/state/world_state.hpp"
#include "sim/world/instance_motion.hpp"
#include "sim/world/stepper.hpp"

namespace mote::sim {

/// The time that is drawn, as steps (0 to 1) before the end of the last step.
struct Interpolation {
  double lag = 0;

  /// The lag, but exactly 0 when the time is on a step.
  [[nodiscard]] double rounded_lag() const;
  [[nodiscard]] float steps_back() const { return static_cast<float>(rounded_lag()); }
};

struct Simulation {
  explicit Simulation(const WorldOptions& options)
      : state(options), spawner(state), motion(state), stepper(state, spawner) {}
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  /// Moves the drawn time to this many steps past the end of the last step, running as many steps
  /// as that takes.
  void advance(double steps_ahead);

  WorldState state;
  Interpolation interpolation;
  Spawner spawner;
  InstanceMotion motion;
  Stepper stepper;
};

}  // namespace mote::sim

struct mote::World::Impl {
  explicit Impl(const WorldOptions& options) : simulation(options) {}

  sim::Simulation simulation;

  /// A snapshot is restored into the spare, and the two then swap. So a bad snapshot changes
  /// nothing, and a rollback allocates nothing.
  std::unique_ptr<Impl> spare;
  /// Played once and removed by a restore or a reload, but a snapshot may still name them.
  std::vector<Effect> former_effects;
};
