// Runs the pair solvers that an effect uses.
#pragma once

#include <cstddef>
#include <memory>

#include "mote/world.hpp"
#include "sim/state/effect_runtime.hpp"

namespace mote::sim {

enum class SolverPhase {
  constraints,  ///< After the move. It may kill particles and set `event_due`, as the move does.
  forces,       ///< After the births. It leaves the accelerations for the next step.
};

class PairSolvers {
 public:
  explicit PairSolvers(const Execution& execution);
  ~PairSolvers();
  PairSolvers(const PairSolvers&) = delete;
  PairSolvers& operator=(const PairSolvers&) = delete;

  /// Allocates all that run() needs for this effect. `blocks` is the size of the pool.
  void reserve(const EffectRuntime& effect, const WorldOptions& options, std::size_t blocks);

  void run(SolverPhase phase, EffectRuntime& effect, const KernelContext& context);

  /// The sum over all solvers. It allocates.
  double potential_energy(const EffectRuntime& effect, const KernelContext& context);

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote::sim
