#include "sim/solvers/pair_solvers.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

struct SolverEntry {
  FeatureMask feature;  ///< The emitters with this feature take part.
  SolverPhase phase;
  std::unique_ptr<PairSolver> (*make)(Simd cap);
};

/// Within a phase they run in this order. Gravity ends the leapfrog step, so it must stay last.
constexpr SolverEntry kSolvers[] = {
    {feature::kContacts, SolverPhase::constraints, make_contact_solver},
    {feature::kFluid, SolverPhase::constraints, make_fluid_solver},
    {feature::kFlock, SolverPhase::constraints, make_flock_solver},
    {feature::kSprings, SolverPhase::forces, make_spring_solver},
    {feature::kGravitation, SolverPhase::forces, make_gravity_solver},
};

constexpr std::size_t kSolverCount = std::size(kSolvers);

/// The most particles with this feature that one instance can have.
std::size_t max_bodies(const EffectRuntime& effect, FeatureMask feature, std::size_t budget) {
  std::size_t count = effect.loaded.over_capacity;
  for (const EmitterParams& params : effect.compiled.emitters) {
    if (params.has(feature)) count += params.emission.driven_capacity;
  }
  return std::min(count, budget);
}

void gather_bodies(const EffectRuntime& effect, FeatureMask feature, const KernelContext& context,
                   SolverWorkspace& workspace, bool with_paused = false) {
  workspace.bodies.assign_rows(effect, feature, context.sole_instance,
                               {.died = false, .paused = with_paused});
  if (feature == feature::kContacts) return;  // that solver gathers records instead
  const BodyArrays all = workspace.bodies.all();
  workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
    rows.gather_vec2(kX, all.x, all.y);
    if (feature == feature::kFluid || feature == feature::kFlock) return;  // they have no masses
    SlotFloats mass;
    workspace.kernels.masses(rows.params, rows.block, mass.data());
    rows.gather(mass.data(), all.mass);
  });
}

}  // namespace

struct PairSolvers::Impl {
  explicit Impl(const Execution& execution) : simd(execution.simd), workspace(execution) {}

  /// A world makes only those that its effects use.
  PairSolver& solver(std::size_t i) {
    if (!solvers[i]) solvers[i] = kSolvers[i].make(simd);
    return *solvers[i];
  }

  Simd simd;
  SolverWorkspace workspace;
  std::array<std::unique_ptr<PairSolver>, kSolverCount> solvers;
};

PairSolvers::PairSolvers(const Execution& execution) : impl_(std::make_unique<Impl>(execution)) {}

PairSolvers::~PairSolvers() = default;

void PairSolvers::reserve(const EffectRuntime& effect, const WorldOptions& options,
                          std::size_t blocks) {
  for (std::size_t i = 0; i < kSolverCount; ++i) {
    if (!effect.compiled.has(kSolvers[i].feature)) continue;
    const std::size_t each = max_bodies(effect, kSolvers[i].feature, options.max_particles);
    const auto total =
        std::min<std::uint64_t>(std::uint64_t{each} * options.max_instances, options.max_particles);
    impl_->workspace.bodies.reserve(static_cast<std::size_t>(total), blocks, options.max_instances);
    impl_->solver(i).reserve(effect.compiled, each, impl_->workspace);
  }
}

void PairSolvers::run(SolverPhase phase, EffectRuntime& effect, const KernelContext& context) {
  for (std::size_t i = 0; i < kSolverCount; ++i) {
    if (kSolvers[i].phase != phase || !effect.compiled.has(kSolvers[i].feature)) continue;
    gather_bodies(effect, kSolvers[i].feature, context, impl_->workspace);
    impl_->solver(i).solve(effect, context, impl_->workspace);
  }
}

double PairSolvers::potential_energy(const EffectRuntime& effect, const KernelContext& context) {
  double sum = 0;
  for (std::size_t i = 0; i < kSolverCount; ++i) {
    if (kSolvers[i].phase != SolverPhase::forces || !effect.compiled.has(kSolvers[i].feature)) {
      continue;
    }
    // Until the next step, an instance that has resumed still has its particles in the paused
    // lists.
    gather_bodies(effect, kSolvers[i].feature, context, impl_->workspace, true);
    sum += impl_->solver(i).potential_energy(effect, context, impl_->workspace);
  }
  return sum;
}

}  // namespace mote::sim
