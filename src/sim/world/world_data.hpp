// Everything behind a World: its level, its clock, and two simulations.
//
// Cosmetic instances live in the second simulation. Snapshots and the hash never look there, and it
// has its own slots, seeds and budget, so nothing that happens in it can reach the first.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

#include "sim/snapshot/saved_state.hpp"
#include "sim/snapshot/word_kernel.hpp"
#include "sim/world/simulation.hpp"

namespace mote::sim {

/// An instance that is playing, or none.
struct FoundInstance {
  Simulation* simulation = nullptr;
  std::uint16_t index = 0;

  explicit operator bool() const { return simulation != nullptr; }
  [[nodiscard]] WorldState& state() const { return simulation->state; }
  [[nodiscard]] InstanceSlot& slot() const { return simulation->state.instances[index]; }
};

struct WorldData {
  explicit WorldData(const WorldOptions& options);

  FoundInstance find(Instance instance);

  /// Creates the cosmetic simulation on first use.
  Simulation& simulation_for(bool is_cosmetic);

  template <class Visit>
  void for_each_simulation(Visit visit) {
    visit(simulation);
    if (cosmetic) visit(*cosmetic);
  }

  /// Moves the drawn time to this many steps past the end of the last step, running as many steps
  /// as that takes.
  void advance(double steps_ahead);

  void shift_origin(Vec2 new_origin);

  /// Shifts what is not part of the state.
  void shift_cosmetics(Vec2 new_origin);

  /// Numbers the coming events for the next step.
  void number_events();

  /// For a const method of World, of which several may run at once. It sweeps, and holds the lock
  /// that guards all else that they change: bounds, signatures and the atlas.
  [[nodiscard]] std::unique_lock<std::mutex> lock_for_reading();

  Level level;
  Interpolation interpolation;
  Simulation simulation;
  std::unique_ptr<Simulation> cosmetic;
  const EventLog::Events* events;  ///< Those that are published, of both simulations.

  std::uint32_t cosmetic_density = kFullDensity;
  std::optional<Aabb> view;  ///< See World::sleep_outside().
  /// Steps that a rollback has undone. The cosmetic instances have run them already.
  std::int64_t replay_steps = 0;

  const WordKernels word_kernels;
  SavedState restoring;         ///< Scratch, so that restoring allocates only to grow.
  std::shared_ptr<void> atlas;  ///< Kept for the draw lists: see render/list/world_atlas.hpp.

 private:
  std::mutex mutex_;
};

}  // namespace mote::sim

struct mote::World::Impl : sim::WorldData {
  using WorldData::WorldData;
};
