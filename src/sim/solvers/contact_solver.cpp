// [collisions]: particles bounce off each other or merge, as discs.

#include <algorithm>
#include <array>
#include <cmath>

#include "interact/contacts/contacts.hpp"
#include "sim/kernel/attributes.hpp"
#include "sim/solvers/gas_energy.hpp"
#include "sim/solvers/pair_solver.hpp"

namespace mote::sim {
namespace {

using interact::Disc;

/// For an effect that has gravitation.
void gather_accelerations(const BlockRows& rows, const KernelContext& context,
                          const BodyArrays& all) {
  if (rows.params.has(feature::kGravitation)) {
    rows.gather_vec2(rows.params.layout.acceleration, all.ax, all.ay);
  } else {
    const Vec2 gravity = rows.params.motion.gravity;
    rows.for_each([&](std::size_t slot, std::size_t row) {
      const float scale = instance_scale(context, rows.block.instance(slot));
      all.ax[row] = gravity.x * scale;
      all.ay[row] = gravity.y * scale;
    });
  }
}

void scatter_merges(const BlockRows& rows, const KernelContext& context, const BodyKernels& kernels,
                    const Disc* discs) {
  const ParticleLayout& layout = rows.params.layout;
  Block& block = rows.block;
  SlotFloats radius;
  kernels.radii(rows.params, context, block, radius.data());
  rows.for_each([&](std::size_t slot, std::size_t row) {
    block.floats(layout.mass)[slot] = discs[row].mass;
    // The stored size is the one before `size_over_life`.
    float& size = block.floats(layout.size)[slot];
    if (discs[row].radius == interact::kAbsorbed) {
      block.remove(slot, true);
    } else if (discs[row].radius != radius[slot]) {
      size = radius[slot] > 1e-6F
                 ? size * (discs[row].radius / radius[slot])
                 : 2 * discs[row].radius / instance_scale(context, block.instance(slot));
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

// Seconds after its birth until a disc's overlaps count in full. See Disc::firmness.
constexpr float kFirmingTime = 0.5F;

void find_firmness(const BlockRows& rows, const KernelContext& context, SlotFloats& firmness) {
  const EmitterParams& params = rows.params;
  const bool pressed = params.motion.gravity.x != 0 || params.motion.gravity.y != 0 ||
                       params.has(feature::kForces) ||
                       !context.for_emitter(params).world_fields.empty();
  const float per_step = pressed ? params.dt / kFirmingTime : 0;
  for (std::size_t slot = 0, end = group_ceil(rows.block.used); slot < end; ++slot) {
    const ParticleRef disc{params, rows.block, slot, context.now};
    firmness[slot] = std::min(disc.age() * per_step, 1.F);
  }
}

/// Whether the disc kernels can work on the block's rows in place.
bool packs_in_place(const BlockRows& rows) {
  return rows.is_contiguous() && rows.block.used >= interact::kArrayPadding;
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
  explicit ContactSolver(Simd cap) : kernels_(interact::disc_kernels(cap)), contacts_(cap) {}

  void reserve(const CompiledEffect& effect, std::size_t bodies,
               SolverWorkspace& workspace) override {
    const bool wraps = shared_wrapping_bounds(effect, feature::kContacts) != nullptr;
    contacts_.reserve(bodies, {effect.has(feature::kStacks), wraps}, workspace.grid);
    discs_.reserve_discard(workspace.bodies.capacity());
    workspace.step.reserve(workspace.bodies.capacity());
  }

  void solve(EffectRuntime& effect, const KernelContext& context,
             SolverWorkspace& workspace) override {
    const DiscSummary discs(effect.compiled, context);
    const BodyArrays all = workspace.step.extend(workspace.bodies.all(), workspace.bodies.all());
    const float dt = effect.compiled.emitters[0].dt;
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      gather_discs(rows, context, workspace.kernels, discs, dt, all);
      if (discs.has(feature::kGravitation)) gather_accelerations(rows, context, all);
      if (!discs.stacks) return;
      rows.gather_vec2(rows.params.layout.mean_velocity, all.mean_vx, all.mean_vy);
      rows.gather_vec2(rows.params.layout.start_velocity, all.start_vx, all.start_vy);
      workspace.step.gather_walls(rows, context, {.radii = 1}, all);
    });
    workspace.bodies.for_each_instance([&](BodyArrays bodies, std::uint16_t instance) {
      if (discs.stacks) bodies = workspace.step.extend(bodies, all);
      if (!discs.has(feature::kGravitation)) bodies.ax = bodies.ay = nullptr;
      if (discs.needs_normals) {
        std::fill_n(bodies.normal_x, bodies.count, 0.F);
        std::fill_n(bodies.normal_y, bodies.count, 0.F);
      } else {
        bodies.normal_x = bodies.normal_y = nullptr;
      }
      effect.crowded += contacts_.collide(
          discs_.data() + (bodies.x - all.x), bodies,
          settings_for(effect.compiled, discs, context.instances[instance].transform),
          workspace.grid, workspace.jobs);
    });
    workspace.bodies.for_each_block(workspace.jobs, [&](const BlockRows& rows) {
      if (effect.compiled.contacts.merge) {
        scatter_merges(rows, context, workspace.kernels, discs_.data());
      }
      scatter_discs(rows, context, workspace.kernels);
      if (rows.params.layout.contact != 0) scatter_collision_events(rows, all);
    });
    if (discs.keeps_energy) restore_gas_energy(context, discs.has_colliders, workspace);
  }

 private:
  /// Fills in the discs, and leaves the circles round their paths in x, y and radius.
  void gather_discs(const BlockRows& rows, const KernelContext& context, const BodyKernels& kernels,
                    const DiscSummary& summary, float dt, const BodyArrays& all) const {
    const Block& block = rows.block;
    SlotFloats radius;
    SlotFloats mass;
    SlotFloats firmness;
    kernels.radii(rows.params, context, block, radius.data());
    kernels.masses(rows.params, block, mass.data());
    if (summary.stacks) find_firmness(rows, context, firmness);
    // The mean velocity tells which discs a collider has deflected.
    const std::size_t mean =
        summary.stacks || summary.has_colliders ? rows.params.layout.mean_velocity : kVx;
    const interact::DiscColumns from{block.floats(kX),
                                     block.floats(kY),
                                     block.floats(kVx),
                                     block.floats(kVy),
                                     radius.data(),
                                     mass.data(),
                                     summary.stacks ? firmness.data() : nullptr,
                                     block.floats(mean),
                                     block.floats(mean + 1)};
    if (packs_in_place(rows)) {
      const std::size_t row = rows.first_row();
      kernels_.pack(from, block.used, dt, summary.stacks,
                    {&discs_[row], all.x + row, all.y + row, all.radius + row});
      return;
    }
    Uninitialized<std::array<Disc, kMaxSlots>> scratch;
    Disc* const discs = scratch.value.data();
    std::array<SlotFloats, 3> circles;
    kernels_.pack(from, group_ceil(block.used), dt, summary.stacks,
                  {discs, circles[0].data(), circles[1].data(), circles[2].data()});
    rows.gather(discs, discs_.data());
    rows.gather(circles[0].data(), all.x);
    rows.gather(circles[1].data(), all.y);
    rows.gather(circles[2].data(), all.radius);
  }

  /// As scatter_motion() does.
  void scatter_discs(const BlockRows& rows, const KernelContext& context,
                     const BodyKernels& kernels) const {
    Block& block = rows.block;
    SlotFloats x;
    SlotFloats y;
    std::copy_n(block.floats(kX), group_ceil(block.used), x.data());
    std::copy_n(block.floats(kY), group_ceil(block.used), y.data());
    const BodyArrays to{.count = block.used,
                        .x = x.data(),
                        .y = y.data(),
                        .vx = block.floats(kVx),
                        .vy = block.floats(kVy)};
    if (packs_in_place(rows)) {
      kernels_.unpack(&discs_[rows.first_row()], to);
    } else {
      rows.for_each([&](std::size_t slot, std::size_t row) {
        const Disc& disc = discs_[row];
        to.x[slot] = disc.position.x;
        to.y[slot] = disc.position.y;
        to.vx[slot] = disc.velocity.x;
        to.vy[slot] = disc.velocity.y;
      });
    }
    kernels.apply_positions(rows.params, context.for_emitter(rows.params), block, to.x, to.y);
  }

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

  interact::DiscKernels kernels_;
  interact::Contacts contacts_;
  Buffer<Disc> discs_;
};

}  // namespace

std::unique_ptr<PairSolver> make_contact_solver(Simd cap) {
  return std::make_unique<ContactSolver>(cap);
}

}  // namespace mote::sim
