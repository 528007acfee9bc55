// The smoothing kernel is (1 - r²)^4. Neither it nor its gradient needs a root or a division.

#include "interact/fluid/fluid_kernel.hpp"

#include <cmath>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/fluid/fluid_kernel.cpp"
#include <hwy/foreach_target.h>

#include "interact/neighbors/row_grid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

// This share of a lasting compression stops pushing back, as in a standard linear solid. That damps
// the sound waves of a deep pool, which viscosity hardly does.
constexpr float kRelaxedShare = 0.3F;

// Particles repel each other within this distance, or pressure would pair them up and tension
// would draw them out into threads.
constexpr float kCoreRadius = 1 / kKernelRadius;
constexpr float kCoreCloseness = 1 - kCoreRadius * kCoreRadius;

// The share of a correction that moves a particle at once. The rest does so in the next sub-step,
// through the velocity. A small share bears three times the stiffness, and damps short waves less.
constexpr float kMovedShare = 0.1F;

constexpr float kMaxCorrection = 0.5F;
constexpr float kMaxSubstepMove = 1e6F;

// Above this density particles may coincide, and are scattered at random by up to kScatter.
constexpr float kCrowdedDensity = 2;
constexpr float kScatter = 0.05F;

// A wall stands for liquid at rest that begins half a spacing behind the point of contact. It adds
// depth^3 / 2 to the density, where the depth falls from 1 there to 0 at kWallRange.
constexpr float kWallRange = 2 / kKernelRadius;
constexpr float kDepthAtContact = 0.75F;

HWY_INLINE float gap_to(const FluidPass& pass, const Wall& wall, float x, float y) {
  return wall.gap + wall.normal.x * (x + wall.velocity.x * pass.substeps_left) +
         wall.normal.y * (y + wall.velocity.y * pass.substeps_left);
}

HWY_INLINE float depth_at(float gap) {
  return std::clamp(kDepthAtContact - gap * (1 / kWallRange), 0.F, kDepthAtContact);
}

/// Calls visit(slot, wall) for each wall of each particle of a row.
template <class Visit>
HWY_INLINE void for_each_wall(const FluidPass& pass, SlotRow row, Visit visit) {
  const std::uint32_t* const rows = pass.sorted.rows;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Mask near = hn::RebindMask(kFloats, hn::TestBit(load(rows + i), splat(kNearWall)));
    for_each_bit(mask_bits(near), [&](std::size_t lane) {
      const std::size_t body = rows[i + lane] - kNearWall;
      for (std::size_t k = 0; k < pass.wall_count[body]; ++k) {
        visit(i + lane, pass.walls[body * kMaxWalls + k]);
      }
    });
  }
}

/// Moves a particle of `moved` out of a wall, with Coulomb friction.
HWY_INLINE void keep_outside(const FluidPass& pass, std::size_t i, const Wall& wall) {
  const FluidArrays& to = pass.moved;
  const float depth = -gap_to(pass, wall, to.x[i], to.y[i]);
  if (depth <= 0) return;
  const Vec2 n = wall.normal;
  const float sliding = (to.vy[i] - wall.velocity.y) * n.x - (to.vx[i] - wall.velocity.x) * n.y;
  const float braking = std::clamp(sliding, -wall.friction * depth, wall.friction * depth);
  const Vec2 change{n.x * depth + n.y * braking, n.y * depth - n.x * braking};
  to.x[i] += change.x;
  to.y[i] += change.y;
  to.vx[i] += change.x;
  to.vy[i] += change.y;
}

HWY_INLINE Floats without_tiny(Floats value) {
  return hn::IfThenZeroElse(hn::Abs(value) < splat(1e-12F), value);
}

void predict(const FluidPass& pass, SlotRow row) {
  const FluidArrays to = pass.moved;
  const SlotVectors position{to.x, to.y};
  const SlotVectors velocity{to.vx, to.vy};
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 v{clamp_abs(without_tiny(load(to.vx + i)), kMaxSubstepMove),
                    clamp_abs(without_tiny(load(to.vy + i)), kMaxSubstepMove)};
    velocity.set(i, v);
    position.set(i, {load(to.x + i) + v.x, load(to.y + i) + v.y});
  }
  for_each_wall(pass, row, [&](std::size_t i, const Wall& wall) { keep_outside(pass, i, wall); });
  const RowTables grid = pass.grid;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 at = clamp_coordinates(position.at(i));
    position.set(i, at);
    if (pass.sorts) store(grid.keys + i, cell_keys(grid.layout, at));
  }
  if (pass.sorts) return;
  pad_row(row, to.x, kFarAway);
  for (float* array : {to.y, to.vx, to.vy}) pad_row(row, array, 0);
}

void reorder(const FluidPass& pass, const FluidArrays& from, SlotRow row) {
  const FluidArrays& to = pass.sorted;
  permute_row(pass.grid, row, Permuted{from.x, to.x}, Permuted{from.y, to.y},
              Permuted{from.vx, to.vx}, Permuted{from.vy, to.vy});
  permute_row(pass.grid, row, Permuted{from.ax, to.ax}, Permuted{from.ay, to.ay},
              Permuted{from.mean_density, to.mean_density}, Permuted{from.rows, to.rows});
  if (pass.shear_gain > 0) {
    permute_row(pass.grid, row, Permuted{from.shear_x, to.shear_x},
                Permuted{from.shear_y, to.shear_y});
  }
  pad_row(row, to.x, kFarAway);
  find_windows(pass.grid, row);
}

/// 1 - r², or 0 beyond the kernel.
HWY_INLINE Floats closeness(Floats2 offset) {
  return hn::Max(splat(1.F) - offset.x * offset.x - offset.y * offset.y, zero());
}

void find_pressures(const FluidPass& shared, SlotRow row) {
  const FluidPass pass = shared;
  const SlotVectors position{pass.sorted.x, pass.sorted.y};
  float* const density = pass.pressure;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 at = position.at(i);
    Floats sum = zero();
    for_each_neighbor(pass.grid, i, [&](std::size_t j) HWY_ATTR {
      const Floats t = closeness(subtract(position.unaligned_at(j), at));
      const Floats squared = t * t;
      sum = sum + squared * squared;
    });
    store(density + i, sum * splat(pass.inverse_rest_density));
  }
  for_each_wall(pass, row, [&](std::size_t i, const Wall& wall) {
    const float depth = depth_at(gap_to(pass, wall, position.x[i], position.y[i]));
    density[i] += depth * depth * depth / 2;
  });
  const Floats one = splat(1.F);
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats excess = load(density + i) - one;
    const Floats compression = max_exact(excess, zero());
    // The compression that a particle is born with is released gradually.
    const Floats stored = load(pass.sorted.mean_density + i);
    Floats mean =
        hn::IfThenElse(stored < one, compression * splat(1 / kRelaxedShare), stored - one);
    mean = mean + (compression - mean) * splat(pass.density_rate);
    store(pass.sorted.mean_density + i, mean + one);
    const Floats pushing = max_exact(compression - mean * splat(kRelaxedShare), zero());
    const Floats pulling = max_exact(min_exact(excess, zero()), splat(-pass.tension));
    // A power above the usual 2, since the pressure itself stiffens short waves.
    const Floats packed = compression + one;
    store(pass.pressure + i,
          (pushing / (packed * packed * packed) + pulling) * splat(pass.stiffness));
  }
  pad_row(row, pass.pressure, 0.F);
}

HWY_INLINE Floats2 random_scatter(Words rows, Floats x) {
  const Words seed = mix(rows + as_words(x));
  return {(random_unit(seed, RandomStream::shape_a) - splat(0.5F)) * splat(2 * kScatter),
          (random_unit(seed, RandomStream::shape_b) - splat(0.5F)) * splat(2 * kScatter)};
}

/// Adds the walls' share of the pressure and the viscosity.
HWY_INLINE void relax_at_walls(const FluidPass& pass, SlotRow row) {
  const FluidArrays& to = pass.moved;
  for_each_wall(pass, row, [&](std::size_t i, const Wall& wall) {
    const float depth = depth_at(gap_to(pass, wall, pass.sorted.x[i], pass.sorted.y[i]));
    // `pressure` includes the factor 8 / rest density of the kernel's gradient.
    const float push = std::max(pass.pressure[i], 0.F) * depth * depth *
                       (1.5F / kWallRange / 8 / pass.inverse_rest_density);
    const Vec2 n = wall.normal;
    const float sliding = (to.vy[i] - wall.velocity.y) * n.x - (to.vx[i] - wall.velocity.x) * n.y;
    const float limit = wall.friction * push;
    const float dragged = sliding * std::min(pass.adhesion * depth * depth, 1.F);
    const float braking = dragged + std::clamp(sliding - dragged, -limit, limit);
    const Vec2 change{n.x * push + n.y * braking, n.y * push - n.x * braking};
    to.x[i] += change.x * kMovedShare;
    to.y[i] += change.y * kMovedShare;
    to.vx[i] += change.x;
    to.vy[i] += change.y;
  });
}

template <bool kViscous>
void relax(const FluidPass& shared, SlotRow row) {
  const FluidPass pass = shared;
  const SlotVectors position{pass.sorted.x, pass.sorted.y};
  const SlotVectors velocity{pass.sorted.vx, pass.sorted.vy};
  const SlotVectors shear{pass.sorted.shear_x, pass.sorted.shear_y};
  const Floats repulsion = splat(pass.repulsion);
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 at = position.at(i);
    const Floats2 v = velocity.at(i);
    const Floats pressure = load(pass.pressure + i);
    Floats2 push{zero(), zero()};
    Floats2 drift{zero(), zero()};
    for_each_neighbor(pass.grid, i, [&](std::size_t j) HWY_ATTR {
      const Floats2 offset = subtract(at, position.unaligned_at(j));
      const Floats t = closeness(offset);
      const Floats weight = t * t * t;
      Floats force = pressure + load_unaligned(pass.pressure + j);
      if constexpr (kViscous) {
        force = force + (hn::Max(t, splat(kCoreCloseness)) - splat(kCoreCloseness)) * repulsion;
        drift = add_scaled(drift, subtract(velocity.unaligned_at(j), v), weight);
      }
      push = add_scaled(push, offset, force * weight);
    });

    const Floats density = load(pass.sorted.mean_density + i);
    Floats2 change{clamp_abs(push.x, kMaxCorrection) + load(pass.sorted.ax + i),
                   clamp_abs(push.y, kMaxCorrection) + load(pass.sorted.ay + i)};
    if constexpr (kViscous) {
      // In a crowd the weights add up to more, and the velocities would overshoot their mean.
      drift = scaled(drift, splat(1.F) / hn::Max(density - splat(0.5F), splat(1.F)));
      change = add_scaled(change, drift, splat(pass.smoothing));
    }
    if (kViscous && pass.shear_gain > 0) {
      const Floats2 force =
          add_scaled(scaled(shear.at(i), splat(pass.shear_kept)), drift, splat(pass.shear_gain));
      shear.set(i, {without_tiny(force.x), without_tiny(force.y)});
      change = {change.x + force.x, change.y + force.y};
    }
    Floats2 end = add_scaled(at, change, splat(kMovedShare));
    const Mask crowded = density > splat(row.isolated ? 0.F : kCrowdedDensity);
    if (!hn::AllFalse(kFloats, crowded)) {
      const Floats2 scatter = random_scatter(load(pass.sorted.rows + i), at.x + splat(3.F));
      end = select(crowded, add_scaled(end, scatter, splat(row.isolated ? 10.F : 1.F)), end);
    }
    SlotVectors{pass.moved.x, pass.moved.y}.set(i, end);
    SlotVectors{pass.moved.vx, pass.moved.vy}.set(i, {v.x + change.x, v.y + change.y});
  }
  relax_at_walls(pass, row);
}

FluidKernels kernels() { return {predict, reorder, find_pressures, relax<false>, relax<true>}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

FluidKernels fluid_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
