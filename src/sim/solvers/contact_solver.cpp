// [collisions]: particles bounce off each other or merge, as discs.

#include <algorithm>
#include <cmath>

#include "interact/contacts/contacts.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

/// Fills in the radii, the velocities and, if the effect has gravitation, the accelerations.
void gather_motion(const BlockRows& rows, bool with_acceleration, const KernelContext& context,
                   const SolverWorkspace& workspace) {
  const BodyArrays all = workspace.bodies.all();
  SlotFloats radius;
  workspace.kernels.radii(rows.params, context, rows.block, radius.data());
  rows.gather(radius.data(), all.radius);
  rows.gather_vec2(kVx, all.vx, all.vy);
  if (rows.params.has(feature::kGravitation)) {
    rows.gather_vec2(rows.params.layout.acceleration, all.ax, all.ay);
  } else if (with_acceleration) {
    const Vec2 gravity = rows.params.motion.gravity;
    rows.for_each([&](std::size_t slot, std::size_t row) {
      const float scale = instance_scale(context, rows.block.instance(slot));
      all.ax[row] = gravity.x * scale;
      all.ay[row] = gravity.y * scale;
    });
  }
}

void scatter_merges(const BlockRows& rows, const KernelContext& context,
                    const SolverWorkspace& workspace) {
  const BodyArrays all = workspace.bodies.all();
  const ParticleLayout& layout = rows.params.layout;
  Block& block = rows.block;
  SlotFloats radius;
  workspace.kernels.radii(rows.params, context, block, radius.data());
  rows.scatter(all.mass, block.floats(layout.mass));
  rows.for_each([&](std::size_t slot, std::size_t row) {
    // The stored size is the one before `size_over_life`.
    float& size = block.floats(layout.size)[slot];
    if (all.radius[row] == interact::kAbsorbed) {
      block.remove(slot, true);
    } else if (all.radius[row] != radius[slot]) {
      size = radius[slot] > 1e-6F
                 ? size * (all.radius[row] / radius[slot])
                 : 2 * all.radius[row] / instance_scale(context, block.instance(slot));
    }
  });
}

void scatter_motion(const BlockRows& rows, const KernelContext& context,
                    const SolverWorkspace& workspace) {
  const BodyArrays all = workspace.bodies.all();
  Block& block = rows.block;
  SlotFloats x;
  SlotFloats y;
  std::copy_n(block.floats(kX), group_ceil(block.used), x.data());
  std::copy_n(block.floats(kY), group_ceil(block.used), y.data());
  rows.scatter(all.x, x.data());
  rows.scatter(all.y, y.data());
  rows.scatter_vec2(all.vx, all.vy, kVx);
  workspace.kernels.apply_positions(rows.params, context.for_emitter(rows.params), block, x.data(),
                                    y.data());
}

void scatter_collision_events(const BlockRows& rows, const BodyArrays& all) {
  Block& block = rows.block;
  rows.for_each([&](std::size_t slot, std::size_t row) {
    const auto at = [&](ContactColumn column) -> float& {
      return block.floats(rows.params.layout.contact + column)[slot];
    };
    if (all.normal_x[row] == 0 && all.normal_y[row] == 0) return;
    if (at(kNormalX) != 0 || at(kNormalY) != 0) return;  // it hit a collider first
    at(kNormalX) = all.normal_x[row];
    at(kNormalY) = all.normal_y[row];
    at(kContactX) = block.floats(kX)[slot];
    at(kContactY) = block.floats(kY)[slot];
    at(kContactStepsAgo) = 0;
    if (const std::size_t source = rows.params.layout.contact_source; source != 0) {
      block.floats(source + kSourceCollider)[slot] = block.floats(source + kSourcePart)[slot] = 0;
    }
    block.event_due[slot / kGroupSize] |= static_cast<std::uint16_t>(1U << slot % kGroupSize);
  });
}

class ContactSolver final : public PairSolver {
 public:
  void reserve(const CompiledEffect& /*effect*/, std::size_t bodies,
               SolverWorkspace& workspace) override {
    workspace.grid.reserve(bodies);
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const CompiledEffect& compiled = effect.compiled;
    interact::ContactSettings shared{compiled.contacts.merge, compiled.contacts.restitution};
    bool all_gravitate = true;
    bool needs_normals = false;
    for (const EmitterParams& params : compiled.emitters) {
      if (!params.has(feature::kContacts)) continue;
      const Vec2 gravity = params.motion.gravity;
      shared.dt = params.dt;
      shared.resting_speed = std::max(shared.resting_speed,
                                      3 * params.dt * (std::abs(gravity.x) + std::abs(gravity.y)));
      all_gravitate = all_gravitate && params.has(feature::kGravitation);
      needs_normals = needs_normals || params.layout.contact != 0;
    }

    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      gather_motion(rows, compiled.gravitation.has_value(), context, workspace);
    });
    workspace.bodies.for_each_instance([&](BodyArrays bodies, std::uint16_t instance) {
      const float scale = instance_scale(context, instance);
      interact::ContactSettings settings = shared;
      settings.resting_speed *= scale;
      if (all_gravitate) {
        const interact::GravitySettings gravity = gravity_settings(*compiled.gravitation, scale);
        settings.constant = gravity.constant;
        settings.softening_squared = gravity.softening_squared;
      }
      if (!compiled.gravitation) bodies.ax = bodies.ay = nullptr;
      if (needs_normals) {
        std::fill_n(bodies.normal_x, bodies.count, 0.F);
        std::fill_n(bodies.normal_y, bodies.count, 0.F);
      } else {
        bodies.normal_x = bodies.normal_y = nullptr;
      }
      effect.crowded += interact::collide(bodies, settings, workspace.grid, workspace.jobs);
    });
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      if (shared.merge) scatter_merges(rows, context, workspace);
      scatter_motion(rows, context, workspace);
      if (rows.params.layout.contact != 0) scatter_collision_events(rows, workspace.bodies.all());
    });
  }
};

}  // namespace

std::unique_ptr<PairSolver> make_contact_solver(Simd /*cap*/) {
  return std::make_unique<ContactSolver>();
}

}  // namespace mote::sim
