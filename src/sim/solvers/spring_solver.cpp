// [links] with a `spring`: nearby particles pull on each other.

#include "interact/springs/springs.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

class SpringSolver final : public PairSolver {
 public:
  void reserve(const CompiledEffect& /*effect*/, std::size_t bodies,
               SolverWorkspace& workspace) override {
    workspace.grid.reserve(bodies);
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const LinkParams& links = effect.compiled.links;
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      effect.crowded += interact::compute_spring_accelerations(
          bodies, narrow(links.distance * instance_scale(context, instance)), links.spring,
          workspace.grid, workspace.jobs);
    });
    const BodyArrays all = workspace.bodies.all();
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      rows.scatter_vec2(all.ax, all.ay, rows.params.layout.acceleration);
    });
  }

  double potential_energy(const EffectRuntime& effect, const KernelContext& context,
                          SolverWorkspace& workspace) override {
    const LinkParams& links = effect.compiled.links;
    double sum = 0;
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      if (context.instances[instance].paused_steps_back >= 0) return;
      workspace.grid.reserve(bodies.count);
      sum += interact::spring_energy(bodies,
                                     narrow(links.distance * instance_scale(context, instance)),
                                     links.spring, workspace.grid);
    });
    return sum;
  }
};

}  // namespace

std::unique_ptr<PairSolver> make_spring_solver(Simd /*cap*/) {
  return std::make_unique<SpringSolver>();
}

}  // namespace mote::sim
