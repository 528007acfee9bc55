// [fluid]: particles flow as a liquid.

#include "interact/fluid/fluid.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

/// The liquid has no use for these arrays otherwise.
interact::FluidHistory history_in(const BodyArrays& bodies) {
  return {bodies.radius, bodies.ax, bodies.ay};
}

/// A jet's particles are crowded by those born just after them. For this long they count as
/// newborn, so that they make room gently.
constexpr float kYouthSeconds = 0.06F;

void gather_density(const BlockRows& rows, const KernelContext& context, float* by_row) {
  const auto steps = static_cast<std::uint32_t>(kYouthSeconds / rows.params.dt);
  const float* const stored = rows.block.floats(rows.params.layout.mean_density);
  SlotFloats density;
  for (std::size_t slot = 0, end = rows.block.used; slot < end; ++slot) {
    const ParticleRef particle{rows.params, rows.block, slot, context.now};
    const float value = stored[slot];
    density[slot] = particle.whole_steps() <= steps ? 0 : value;
  }
  rows.gather(density.data(), by_row);
}

class FluidSolver final : public PairSolver {
 public:
  explicit FluidSolver(Simd cap) : fluid_(cap) {}

  void reserve(const CompiledEffect& /*effect*/, std::size_t bodies,
               SolverWorkspace& workspace) override {
    fluid_.reserve(bodies);
    workspace.step.reserve(workspace.bodies.capacity());
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const FluidParams& fluid = effect.compiled.fluid;
    const BodyArrays all = workspace.step.extend(workspace.bodies.all(), workspace.bodies.all());
    const interact::FluidHistory history = history_in(all);
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      const ParticleLayout& layout = rows.params.layout;
      rows.gather_vec2(kVx, all.vx, all.vy);
      rows.gather_vec2(layout.mean_velocity, all.mean_vx, all.mean_vy);
      rows.gather_vec2(layout.start_velocity, all.start_vx, all.start_vy);
      gather_density(rows, context, history.density);
      if (layout.shear != 0) rows.gather_vec2(layout.shear, history.shear_x, history.shear_y);
      workspace.step.gather_walls(rows, context,
                                  {narrow(fluid.spacing * interact::kFluidWallReach)}, all);
    });
    workspace.bodies.for_each_instance([&](const BodyArrays& bodies, std::uint16_t instance) {
      const Transform2D& transform = context.instances[instance].transform;
      const interact::FluidSettings settings{
          narrow(fluid.spacing * transform.scale), fluid.viscosity, fluid.cohesion,
          effect.compiled.emitters[0].dt,          fluid.substeps,  transform.origin};
      effect.crowded += fluid_.step(workspace.step.extend(bodies, all), history_in(bodies),
                                    settings, workspace.jobs);
    });
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      const ParticleLayout& layout = rows.params.layout;
      rows.scatter(history.density, rows.block.floats(layout.mean_density));
      if (layout.shear != 0) rows.scatter_vec2(history.shear_x, history.shear_y, layout.shear);
      scatter_motion(rows, context, workspace.kernels, all);
    });
  }

 private:
  interact::Fluid fluid_;
};

}  // namespace

std::unique_ptr<PairSolver> make_fluid_solver(Simd cap) {
  return std::make_unique<FluidSolver>(cap);
}

}  // namespace mote::sim
