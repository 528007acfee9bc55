// [collisions]: particles bounce off each other or merge, as discs.

#include <algorithm>
#include <cmath>

#include "interact/contacts/contacts.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/solvers/gas_energy.hpp"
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

// Seconds after its birth until a disc's overlaps count in full. See BodyArrays::firmness.
constexpr float kFirmingTime = 0.5F;

/// Fills in what only the stack solver needs.
void gather_for_stacks(const BlockRows& rows, const KernelContext& context, const StepGather& step,
                       const BodyArrays& all) {
  const EmitterParams& params = rows.params;
  rows.gather_vec2(params.layout.start_velocity, all.start_vx, all.start_vy);
  step.gather_walls(rows, context, {.radii = 1}, all);
  const bool pressed = params.motion.gravity.x != 0 || params.motion.gravity.y != 0 ||
                       params.has(feature::kForces) ||
                       !context.for_emitter(params).world_fields.empty();
  const float per_step = pressed ? params.dt / kFirmingTime : 0;
  rows.for_each([&](std::size_t slot, std::size_t row) {
    const ParticleRef disc{params, rows.block, slot, context.now};
    all.firmness[row] = std::min(disc.age() * per_step, 1.F);
  });
}

bool are_elastic(const ColliderList* list) {
  return list == nullptr ||
         (!list->any_moving &&
          std::all_of(list->colliders.begin(), list->colliders.end(), [](const ColliderParams& c) {
            return c.kill != 0 || (c.restitution == 1 && c.friction == 0);
          }));
}

/// What the emitters with contacts have between them, in one step.
struct DiscSummary {
  DiscSummary(const CompiledEffect& effect, const KernelContext& context) {
    for (const EmitterParams& params : effect.emitters) {
      if (!params.has(feature::kContacts)) continue;
      const Vec2 pull = params.motion.gravity;
      features |= params.features;
      gravity = std::max(gravity, std::abs(pull.x) + std::abs(pull.y));
      all_gravitate = all_gravitate && params.has(feature::kGravitation);
      needs_normals = needs_normals || params.layout.contact != 0;
    }
    const bool in_level = has(feature::kWorldObjects);
    has_colliders = has(feature::kColliders) || (in_level && context.world_colliders != nullptr);
    const bool lossless =
        effect.contacts.lossless && (!in_level || are_elastic(context.world_colliders));
    stacks = has(feature::kStacks) && !lossless;
    keeps_energy = has(feature::kStacks) && lossless && gravity > 0 &&
                   !has(feature::kForces | feature::kLocalSpace | feature::kFlock) &&
                   (!in_level || context.world_fields.empty());
  }

  [[nodiscard]] bool has(FeatureMask any) const { return (features & any) != 0; }

  FeatureMask features = 0;
  float gravity = 0;
  bool all_gravitate = true;
  bool needs_normals = false;
  bool has_colliders;
  bool stacks;
  bool keeps_energy;
};

class ContactSolver final : public PairSolver {
 public:
  explicit ContactSolver(Simd cap) : contacts_(cap) {}

  void reserve(const CompiledEffect& effect, std::size_t bodies,
               SolverWorkspace& workspace) override {
    const bool wraps = shared_wrapping_bounds(effect, feature::kContacts) != nullptr;
    contacts_.reserve(bodies, {effect.has(feature::kStacks), wraps}, workspace.grid);
    workspace.step.reserve(workspace.bodies.capacity());
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const DiscSummary discs(effect.compiled, context);
    const BodyArrays all = workspace.step.extend(workspace.bodies.all(), workspace.bodies.all());
    const bool with_mean = discs.stacks || discs.has_colliders;
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      gather_motion(rows, discs.has(feature::kGravitation), context, workspace);
      if (with_mean) rows.gather_vec2(rows.params.layout.mean_velocity, all.mean_vx, all.mean_vy);
      if (discs.stacks) gather_for_stacks(rows, context, workspace.step, all);
    });
    if (with_mean) {
      std::fill_n(all.mean_vx + all.count, interact::kArrayPadding, 0.F);
      std::fill_n(all.mean_vy + all.count, interact::kArrayPadding, 0.F);
    }
    workspace.bodies.for_each_instance([&](BodyArrays bodies, std::uint16_t instance) {
      if (with_mean) bodies = workspace.step.extend(bodies, all);
      if (!discs.stacks) bodies.start_vx = bodies.start_vy = nullptr;
      if (!discs.has(feature::kGravitation)) bodies.ax = bodies.ay = nullptr;
      if (discs.needs_normals) {
        std::fill_n(bodies.normal_x, bodies.count, 0.F);
        std::fill_n(bodies.normal_y, bodies.count, 0.F);
      } else {
        bodies.normal_x = bodies.normal_y = nullptr;
      }
      effect.crowded += contacts_.collide(
          bodies, settings_for(effect.compiled, discs, context.instances[instance].transform),
          workspace.grid, workspace.jobs);
    });
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      if (effect.compiled.contacts.merge) scatter_merges(rows, context, workspace);
      scatter_motion(rows, context, workspace.kernels, all);
      if (rows.params.layout.contact != 0) scatter_collision_events(rows, all);
    });
    if (discs.keeps_energy) restore_gas_energy(context, discs.has_colliders, workspace);
  }

 private:
  static interact::ContactSettings settings_for(const CompiledEffect& effect,
                                                const DiscSummary& discs,
                                                const Transform2D& transform) {
    const ContactParams& table = effect.contacts;
    const float dt = effect.emitters[0].dt;
    interact::ContactSettings settings{
        .merge = table.merge,
        .restitution = table.restitution,
        .friction = table.friction,
        .substeps = table.substeps,
        .dt = dt,
        .resting_speed = 3 * dt * discs.gravity * transform.scale,
        .wrap = wrap_rect(shared_wrapping_bounds(effect, feature::kContacts), transform)};
    if (discs.all_gravitate) {
      const interact::GravitySettings gravity =
          gravity_settings(*effect.gravitation, transform.scale);
      settings.constant = gravity.constant;
      settings.softening_squared = gravity.softening_squared;
    }
    return settings;
  }

  interact::Contacts contacts_;
};

}  // namespace

std::unique_ptr<PairSolver> make_contact_solver(Simd cap) {
  return std::make_unique<ContactSolver>(cap);
}

}  // namespace mote::sim
