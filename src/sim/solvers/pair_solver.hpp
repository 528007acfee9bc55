// The interface of a pair solver: a part of the step in which the particles of each instance act on
// each other. It connects a solver of src/interact to the world. pair_solvers.cpp lists them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "interact/gravity/gravity.hpp"
#include "interact/neighbors/grid.hpp"
#include "sim/solvers/body_gather.hpp"
#include "sim/solvers/body_kernel.hpp"
#include "sim/solvers/step_gather.hpp"

namespace mote::sim {

/// The scratch memory that the solvers share.
struct SolverWorkspace {
  explicit SolverWorkspace(const Execution& execution)
      : jobs(execution.jobs),
        kernels(body_kernels(execution.simd)),
        step(execution.simd),
        grid(execution.simd) {}

  Jobs* jobs;
  BodyKernels kernels;
  BodyGather bodies;
  StepGather step;
  interact::Grid grid;
};

class PairSolver {
 public:
  virtual ~PairSolver() = default;

  /// Allocates all that solve() needs for up to `bodies` particles in one instance.
  virtual void reserve(const CompiledEffect& effect, std::size_t bodies,
                       SolverWorkspace& workspace) = 0;

  /// Runs one step. The workspace has a row for each particle. Except for contacts, its x and y are
  /// filled in, and for the forces its mass too.
  virtual void solve(EffectRuntime& effect, const KernelContext& context,
                     SolverWorkspace& workspace) = 0;

  /// With the workspace filled in likewise. It may allocate.
  virtual double potential_energy(const EffectRuntime& /*effect*/, const KernelContext& /*context*/,
                                  SolverWorkspace& /*workspace*/) {
    return 0;
  }
};

/// A scaled instance plays as it would have at scale 1, only larger, so solvers scale their laws.
inline float instance_scale(const KernelContext& context, std::uint16_t instance) {
  return context.instances[instance].transform.scale;
}

interact::GravitySettings gravity_settings(const GravitationParams& params, double scale);

std::unique_ptr<PairSolver> make_contact_solver(Simd cap);
std::unique_ptr<PairSolver> make_fluid_solver(Simd cap);
std::unique_ptr<PairSolver> make_flock_solver(Simd cap);
std::unique_ptr<PairSolver> make_spring_solver(Simd cap);
std::unique_ptr<PairSolver> make_gravity_solver(Simd cap);

}  // namespace mote::sim
