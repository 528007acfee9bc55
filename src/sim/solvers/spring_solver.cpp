// [links] with a `spring`: nearby particles pull on each other.

#include "interact/springs/springs.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

class SpringSolver final : public PairSolver {
 public:
  void reserve(const CompiledEffect& effect, std::size_t bodies,
               SolverWorkspace& workspace) override {
    search_.reserve(bodies, shared_wrapping_bounds(effect, feature::kSprings) != nullptr,
                    workspace.grid);
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      effect.crowded += interact::compute_spring_accelerations(
          bodies, settings_for(effect, context, instance), search_, workspace.grid, workspace.jobs);
    });
    const BodyArrays all = workspace.bodies.all();
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      rows.scatter_vec2(all.ax, all.ay, rows.params.layout.acceleration);
    });
  }

  double potential_energy(const EffectRuntime& effect, const KernelContext& context,
                          SolverWorkspace& workspace) override {
    double sum = 0;
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      if (context.instances[instance].paused_steps_back >= 0) return;
      reserve(effect.compiled, bodies.count, workspace);
      sum += interact::spring_energy(bodies, settings_for(effect, context, instance), search_,
                                     workspace.grid);
    });
    return sum;
  }

 private:
  static interact::SpringSettings settings_for(const EffectRuntime& effect,
                                               const KernelContext& context,
                                               std::uint16_t instance) {
    const Transform2D& transform = context.instances[instance].transform;
    const LinkParams& links = effect.compiled.links;
    return {narrow(links.distance * transform.scale), links.spring,
            wrap_rect(shared_wrapping_bounds(effect.compiled, feature::kSprings), transform)};
  }

  interact::EdgePairs search_;
};

}  // namespace

std::unique_ptr<PairSolver> make_spring_solver(Simd /*cap*/) {
  return std::make_unique<SpringSolver>();
}

}  // namespace mote::sim
