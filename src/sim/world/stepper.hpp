// One fixed step of the particles. docs/architecture.md lists its phases.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "sim/emit/particle_events.hpp"
#include "sim/emit/spawner.hpp"
#include "sim/motion/move_kernel.hpp"
#include "sim/solvers/pair_solvers.hpp"

namespace mote::sim {

/// A chain of spawns within one step may have this many more generations than the effect has
/// emitters. Without a limit, a spawn that feeds itself and takes no time would never end the step.
inline constexpr std::size_t kExtraGenerations = 32;

class Stepper {
 public:
  Stepper(WorldState& world, Spawner& spawner);

  /// Allocates all that stepping these effects needs. `blocks` is the size of the pool.
  void reserve(const EffectTable& effects, std::size_t blocks);

  /// Advances the world's clock and these effects by one step.
  void step(EffectList effects);

  /// Spawns a new instance's first particles and runs its prewarm.
  void start_instance(std::uint16_t instance);

  /// Runs the emitters of the instances that have a PathSegment, within the last step.
  void spawn_deferred(EffectList effects);

  /// Launches the particles that were spawned between steps.
  void launch_newborns(EffectList effects) { integrate_newborns(effects, false); }

 private:
  /// Up to kRunBlocks linked blocks: the unit of work for a thread.
  struct BlockRun {
    const EffectRuntime* effect;
    const EmitterParams* params;
    Block* first;
    std::size_t count = 0;
    std::size_t used = 0;  ///< Summed over its blocks, as is `live`.
    std::size_t live = 0;
  };

  void animate(const EffectRuntime& effect) const;
  void move_particles(EffectList effects);
  void move_run(const BlockRun& run) const;
  void run_solvers(SolverPhase phase, EffectList effects);
  void collect_event_ranges(EffectList effects);
  void integrate_newborns(EffectList effects, bool within_step);

  WorldState& world_;
  Spawner& spawner_;
  PairSolvers solvers_;
  LaunchKernel launch_;
  MoveKernel move_;

  // Scratch, with capacity for the whole pool.
  Vector<BlockRun> runs_;
  Vector<SlotRange> ranges_;
};

}  // namespace mote::sim
