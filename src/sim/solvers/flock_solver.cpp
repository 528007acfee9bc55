// [flock]: particles steer by their neighbours, and away from colliders.

#include "interact/flock/flock.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

class FlockSolver final : public PairSolver {
 public:
  explicit FlockSolver(Simd cap) : flock_(cap) {}

  void reserve(const CompiledEffect& effect, std::size_t bodies,
               SolverWorkspace& workspace) override {
    flock_.reserve(bodies, shared_wrapping_bounds(effect, feature::kFlock) != nullptr);
    workspace.step.reserve(workspace.bodies.capacity());
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const FlockParams& flock = effect.compiled.flock;
    const BodyArrays all = workspace.step.extend(workspace.bodies.all(), workspace.bodies.all());
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      rows.gather_vec2(kVx, all.vx, all.vy);
      workspace.step.gather_walls(rows, context, {.distance = narrow(flock.radius), .deadly = true},
                                  all);
    });
    const BoundsParams* const bounds = shared_wrapping_bounds(effect.compiled, feature::kFlock);
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      const Transform2D& transform = context.instances[instance].transform;
      effect.crowded += flock_.steer(workspace.step.extend(bodies, all),
                                     {.radius = narrow(flock.radius * transform.scale),
                                      .separation = flock.separation,
                                      .alignment = flock.alignment,
                                      .cohesion = flock.cohesion,
                                      .speed = narrow(flock.speed * transform.scale),
                                      .dt = effect.compiled.emitters[0].dt,
                                      .origin = transform.origin,
                                      .wrap = wrap_rect(bounds, transform)},
                                     workspace.jobs);
    });
    workspace.bodies.for_each_block(
        workspace.jobs, [&](const BlockRows& rows) { rows.scatter_vec2(all.vx, all.vy, kVx); });
  }

 private:
  interact::Flock flock_;
};

}  // namespace

std::unique_ptr<PairSolver> make_flock_solver(Simd cap) {
  return std::make_unique<FlockSolver>(cap);
}

}  // namespace mote::sim
