// The smoothing kernel is (1 - r²)^4. Neither it nor its gradient needs a root or a division.

#include "interact/fluid/fluid_kernel.hpp"

#include <cmath>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/fluid/fluid_kernel.cpp"
#include <hwy/foreach_target.h>

#include "interact/neighbors/row_grid-inl.hpp"
#include "interact/records-inl.hpp"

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

void list_walls(const FluidPass& pass, SlotRow row) {
  const std::uint32_t* const rows = pass.moved.rows;
  std::uint32_t* next = pass.near_walls + row.begin;
  for (std::uint32_t i = row.begin; i < row.end; i += kLanes) {
    const std::uint32_t bits =
        mask_bits(hn::RebindMask(kFloats, as_ints(load(rows + i)) < hn::Zero(kInts)));
    hn::StoreU(LaneCompactor(bits).lanes() + splat(i), kWords, next);
    next += count_bits(bits);
  }
  *next = 0;
}

/// Calls visit(slot, wall) for each wall of each particle of a row.
template <class Visit>
HWY_INLINE void for_each_wall(const FluidPass& pass, SlotRow row, Visit visit) {
  for (const std::uint32_t* slot = pass.near_walls + row.begin; *slot != 0; ++slot) {
    const std::size_t body = pass.moved.rows[*slot] - kNearWall;
    for (std::size_t k = 0; k < pass.wall_count[body]; ++k) {
      visit(*slot, pass.walls[body * kMaxWalls + k]);
    }
  }
}

void load_rows(const FluidPass& pass, const BodyArrays& bodies, const FluidHistory& history,
               std::size_t begin, std::size_t end) {
  const FluidUnits units = pass.units;
  const FluidArrays to = pass.moved;
  const BodyArrays from = bodies;
  for (std::size_t row = begin, i = RowGrid::kFirstSlot + begin; row < end;
       row += kLanes, i += kLanes) {
    const auto at = [&](const float* x, const float* y) HWY_ATTR {
      return Floats2{load_unaligned(x + row), load_unaligned(y + row)};
    };
    const Floats2 position =
        subtract(at(from.x, from.y), {splat(units.origin.x), splat(units.origin.y)});
    const Floats2 move =
        scaled(at(from.mean_vx, from.mean_vy), splat(units.per_speed * units.substeps));
    const Floats2 start = at(from.start_vx, from.start_vy);
    const Floats2 kick = subtract(at(from.vx, from.vy), start);
    SlotVectors{to.x, to.y}.set(
        i, clamp_coordinates(subtract(scaled(position, splat(units.per_length)), move)));
    SlotVectors{to.vx, to.vy}.set(i, scaled(start, splat(units.per_speed)));
    SlotVectors{to.ax, to.ay}.set(i, scaled(kick, splat(units.per_speed / units.substeps)));
    store(to.mean_density + i, load_unaligned(history.density + row));
    store(to.rows + i, hn::Iota(kWords, 0) + splat(static_cast<std::uint32_t>(row)));
    if (pass.shear_gain > 0)
      SlotVectors{to.shear_x, to.shear_y}.set(i, at(history.shear_x, history.shear_y));
  }
}

void finish(const FluidPass& pass, SlotRow row) {
  const FluidUnits units = pass.units;
  const FluidArrays from = pass.moved;
  FluidRecord* const records = pass.records;
  FluidRecord unused;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    FluidRecord* to[kLanes];
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      to[lane] = i + lane < row.end ? records + (from.rows[i + lane] & ~kNearWall) : &unused;
    }
    const Floats2 at = SlotVectors{from.x, from.y}.at(i);
    const Floats2 position =
        add_scaled({splat(units.origin.x), splat(units.origin.y)}, at, splat(units.length));
    const Floats2 velocity = scaled(SlotVectors{from.vx, from.vy}.at(i), splat(units.speed));
    const Floats2 shear = pass.shear_gain > 0 ? SlotVectors{from.shear_x, from.shear_y}.at(i)
                                              : Floats2{zero(), zero()};
    const Floats distance = hn::Max(hn::Abs(at.x), hn::Abs(at.y));
    store_records({position, velocity}, [&](std::size_t lane) { return to[lane]->motion; });
    store_records({shear, {load(from.mean_density + i), distance}},
                  [&](std::size_t lane) { return to[lane]->rest; });
  }
}

void store_rows(const FluidPass& pass, const BodyArrays& bodies, const FluidHistory& history,
                std::size_t begin, std::size_t end) {
  const BodyArrays to = bodies;
  for (std::size_t row = begin; row < end; row += kLanes) {
    const FluidRecord* const records = pass.records + row;
    const Floats4 motion = load_records([=](std::size_t lane) { return records[lane].motion; });
    const Floats4 rest = load_records([=](std::size_t lane) { return records[lane].rest; });
    const auto write = [row](Mask lanes, float* array, Floats value) HWY_ATTR {
      hn::StoreU(hn::IfThenElse(lanes, value, load_unaligned(array + row)), kFloats, array + row);
    };
    const Mask valid = hn::FirstN(kFloats, std::min(end - row, kLanes));
    write(valid, history.density, rest.second.x);
    if (pass.shear_gain > 0) {
      write(valid, history.shear_x, rest.first.x);
      write(valid, history.shear_y, rest.first.y);
    }
    // Beyond the grid's range a particle keeps its free move.
    const Mask in_range = hn::AndNot(rest.second.y > splat(kGridRange / 2), valid);
    write(in_range, to.x, motion.first.x);
    write(in_range, to.y, motion.first.y);
    write(in_range, to.vx, motion.second.x);
    write(in_range, to.vy, motion.second.y);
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
  FluidRecord* const records = pass.records;
  const bool sorts = pass.sorts;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 at = clamp_coordinates(position.at(i));
    if (!sorts) {
      position.set(i, at);
      continue;
    }
    store(grid.keys + i, cell_keys(grid.layout, at));
    store_records({at, velocity.at(i)}, [=](std::size_t lane) { return records[i + lane].motion; });
    store_records({SlotVectors{to.ax, to.ay}.at(i),
                   {load(to.mean_density + i), as_floats(load(to.rows + i))}},
                  [=](std::size_t lane) { return records[i + lane].rest; });
  }
  if (sorts) return;
  pad_row(row, to.x, kFarAway);
  for (float* array : {to.y, to.vx, to.vy}) pad_row(row, array, 0);
}

void reorder(const FluidPass& pass, const FluidArrays& from, SlotRow row) {
  const FluidArrays to = pass.sorted;
  const FluidRecord* const records = pass.records;
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const std::uint32_t* const sources = pass.grid.sources + i;
    const Floats4 motion =
        load_records([=](std::size_t lane) { return records[sources[lane]].motion; });
    const Floats4 rest =
        load_records([=](std::size_t lane) { return records[sources[lane]].rest; });
    SlotVectors{to.x, to.y}.set(i, motion.first);
    SlotVectors{to.vx, to.vy}.set(i, motion.second);
    SlotVectors{to.ax, to.ay}.set(i, rest.first);
    store(to.mean_density + i, rest.second.x);
    store(to.rows + i, as_words(rest.second.y));
  }
  for (float* array : {to.y, to.vx, to.vy, to.ax, to.ay, to.mean_density}) pad_row(row, array, 0);
  pad_row(row, to.rows, 0);
  if (pass.shear_gain > 0) {
    permute_row(pass.grid, row, Permuted{from.shear_x, to.shear_x},
                Permuted{from.shear_y, to.shear_y});
  }
  pad_row(row, to.x, kFarAway);
  find_windows(pass.grid, row);
  list_walls(pass, row);
}

/// For a limit that is not negative. Their bits compare as integers, which leaves the units that
/// multiply and add free.
HWY_INLINE Floats at_least(Floats value, float limit) {
  return hn::BitCast(kFloats, hn::Max(hn::BitCast(kInts, value), hn::BitCast(kInts, splat(limit))));
}

/// 1 - r², or 0 beyond the kernel.
HWY_INLINE Floats closeness(Floats2 offset) {
  return at_least(splat(1.F) - offset.x * offset.x - offset.y * offset.y, 0);
}

/// Writes the densities of the group at slot `i` to `pressure`, and its list.
HWY_INLINE void sum_densities(const FluidPass& pass, std::size_t i) {
  constexpr std::size_t kVectors = kSlotGroup / kLanes;
  const SlotVectors position{pass.sorted.x, pass.sorted.y};
  UninitializedArray<Floats2, kVectors> at;
  Floats sums[kVectors];
  HWY_UNROLL(16)
  for (std::size_t k = 0; k < kVectors; ++k) {
    at[k] = position.at(i + k * kLanes);
    sums[k] = zero();
  }
  NeighborList& list = pass.lists[i / kSlotGroup];
  const Window* const windows = pass.grid.windows + i / kSlotGroup * 3;
  const std::uint32_t total = windows[0].count + windows[1].count + windows[2].count;
  const bool fits = total <= NeighborList::kCapacity;
  const Ints least = as_ints(splat(fits ? 0U : 0x7fffffffU));  // or nothing is listed
  std::size_t count = 0;
  for_each_neighbor(pass.grid, i, [&](std::size_t j) HWY_ATTR {
    Words any = splat(0U);
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < kVectors; ++k) {
      const Floats t = closeness(subtract(position.unaligned_at(j + k * kLanes), at[k]));
      const Floats squared = t * t;
      sums[k] = sums[k] + squared * squared;
      any = any | as_words(t);
    }
    list.slots[count] = static_cast<std::uint32_t>(j);
    count +=
        static_cast<std::size_t>(mask_bits(hn::RebindMask(kFloats, as_ints(any) > least)) != 0);
  });
  list.count = fits ? static_cast<std::uint32_t>(count) : total;
  HWY_UNROLL(16)
  for (std::size_t k = 0; k < kVectors; ++k) {
    store(pass.pressure + i + k * kLanes, sums[k] * splat(pass.inverse_rest_density));
  }
}

/// Like for_each_neighbor(), but only for those of the list.
template <class Visit>
HWY_INLINE void for_each_listed(const FluidPass& pass, std::size_t i, Visit visit) {
  const NeighborList& list = pass.lists[i / kSlotGroup];
  if (HWY_UNLIKELY(list.count > NeighborList::kCapacity))
    return for_each_neighbor(pass.grid, i, visit);
  for (std::size_t k = 0; k < list.count; ++k) visit(list.slots[k] + i % kSlotGroup);
}

void find_pressures(const FluidPass& shared, SlotRow row) {
  const FluidPass pass = shared;
  const SlotVectors position{pass.sorted.x, pass.sorted.y};
  float* const density = pass.pressure;
  for (std::size_t i = row.begin; i < row.end; i += kSlotGroup) sum_densities(pass, i);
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
    for_each_listed(pass, i, [&](std::size_t j) HWY_ATTR {
      const Floats2 offset = subtract(at, position.unaligned_at(j));
      const Floats t = closeness(offset);
      const Floats weight = t * t * t;
      Floats force = pressure + load_unaligned(pass.pressure + j);
      if constexpr (kViscous) {
        force = force + (at_least(t, kCoreCloseness) - splat(kCoreCloseness)) * repulsion;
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

FluidKernels kernels() {
  return {load_rows,    list_walls,  predict, reorder,   find_pressures,
          relax<false>, relax<true>, finish,  store_rows};
}

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

FluidKernels fluid_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
