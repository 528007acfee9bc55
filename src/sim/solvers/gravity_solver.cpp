// [gravitation]: particles attract each other, and are integrated by leapfrog.

#include <limits>

#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

class GravitySolver final : public PairSolver {
 public:
  explicit GravitySolver(Simd cap) : gravity_(cap) {}

  void reserve(const CompiledEffect& effect, std::size_t bodies,
               SolverWorkspace& /*workspace*/) override {
    gravity_.reserve(bodies, gravity_settings(*effect.gravitation, 1));
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      gravity_.accelerations(
          bodies, gravity_settings(*effect.compiled.gravitation, instance_scale(context, instance)),
          workspace.jobs);
    });
    const BodyArrays all = workspace.bodies.all();
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      const std::size_t column = rows.params.layout.acceleration;
      if (rows.params.has(feature::kSprings)) {
        rows.for_each([&](std::size_t slot, std::size_t row) {
          all.ax[row] += rows.block.floats(column)[slot];
          all.ay[row] += rows.block.floats(column + 1)[slot];
        });
      }
      rows.scatter_vec2(all.ax, all.ay, column);
      workspace.kernels.kick(rows.params, context.for_emitter(rows.params), rows.block);
    });
  }

  double potential_energy(const EffectRuntime& effect, const KernelContext& context,
                          SolverWorkspace& workspace) override {
    double sum = 0;
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      if (context.instances[instance].paused_steps_back >= 0) return;
      const interact::GravitySettings settings =
          gravity_settings(*effect.compiled.gravitation, instance_scale(context, instance));
      gravity_.reserve(bodies.count, settings);
      sum += gravity_.energy(bodies, settings, workspace.jobs);
    });
    return sum;
  }

 private:
  interact::Gravity gravity_;
};

}  // namespace

interact::GravitySettings gravity_settings(const GravitationParams& params, double scale) {
  const std::size_t min_tree_bodies = params.method == Method::automatic ? interact::kTreeBreakEven
                                      : params.method == Method::tree
                                          ? 0
                                          : std::numeric_limits<std::size_t>::max();
  return {narrow(params.constant * scale * scale * scale),
          narrow(params.softening * params.softening * scale * scale), min_tree_bodies,
          interact::opening_angle_for(params.accuracy)};
}

std::unique_ptr<PairSolver> make_gravity_solver(Simd cap) {
  return std::make_unique<GravitySolver>(cap);
}

}  // namespace mote::sim
