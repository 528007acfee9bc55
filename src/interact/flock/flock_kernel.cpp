#include "interact/flock/flock_kernel.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/flock/flock_kernel.cpp"
#include <hwy/foreach_target.h>

#include "interact/neighbors/row_grid-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

// Members keep away from those within half the radius, by about 1 / distance.
constexpr float kSeparationSquared = 0.25F;
constexpr float kSofteningSquared = 0.004F;

void write_keys(const FlockPass& pass, SlotRow row) {
  const SlotVectors position{pass.unsorted.x, pass.unsorted.y};
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    store(pass.grid.keys + i, cell_keys(pass.grid.layout, position.at(i)));
  }
}

void reorder(const FlockPass& pass, SlotRow row) {
  const FlockArrays& from = pass.unsorted;
  const FlockArrays& to = pass.sorted;
  permute_row(pass.grid, row, Permuted{from.x, to.x}, Permuted{from.y, to.y},
              Permuted{from.vx, to.vx}, Permuted{from.vy, to.vy}, Permuted{from.rows, to.rows});
  pad_row(row, to.x, kFarAway);
  find_windows(pass.grid, row);
}

void steer(const FlockPass& shared, SlotRow row) {
  const FlockPass pass = shared;
  const SlotVectors position{pass.sorted.x, pass.sorted.y};
  const SlotVectors velocity{pass.sorted.vx, pass.sorted.vy};
  const Floats one = splat(1.F);
  for (std::size_t i = row.begin; i < row.end; i += kLanes) {
    const Floats2 at = position.at(i);
    const Floats2 v = velocity.at(i);
    Floats total = zero();
    Floats2 toward{zero(), zero()};
    Floats2 along = toward;
    Floats2 crowding = toward;
    for_each_neighbor(pass.grid, i, [&](std::size_t j) HWY_ATTR {
      const Floats2 offset = subtract(position.unaligned_at(j), at);
      const Floats squared = dot(offset, offset);
      const Floats weight = hn::Max(one - squared, zero());
      total = total + weight;
      toward = add_scaled(toward, offset, weight);
      along = add_scaled(along, subtract(velocity.unaligned_at(j), v), weight);
      crowding = add_scaled(crowding, offset,
                            hn::Max(splat(kSeparationSquared) - squared, zero()) /
                                (squared + splat(kSofteningSquared)));
    });

    // Each member has counted itself, with a weight of 1.
    const Floats per_neighbor = one / hn::Max(total - one, one);
    Floats2 steering = scaled(crowding, splat(-pass.separation));
    steering = add_scaled(steering, along, per_neighbor * splat(pass.alignment));
    steering = add_scaled(steering, toward, per_neighbor * splat(pass.cohesion));
    const Floats limit = splat(pass.max_steering);
    Floats2 steered =
        add_scaled(v, steering, limit / hn::Max(hn::Sqrt(dot(steering, steering)), limit));

    const Floats speed = hn::Sqrt(dot(steered, steered));
    const Mask still = speed < splat(1e-6F);
    Floats2 heading = scaled(steered, one / hn::Max(speed, splat(1e-6F)));
    if (!hn::AllFalse(kFloats, still)) {
      const Floats turns = random_unit(mix(load(pass.sorted.rows + i)), RandomStream::angle);
      heading = select(still, cos_sin(turns), heading);
    }
    steered = add_scaled(steered, heading, (one - speed) * splat(pass.cruising));
    SlotVectors{pass.unsorted.vx, pass.unsorted.vy}.set(i, steered);
  }
}

FlockKernels kernels() { return {write_keys, reorder, steer}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

FlockKernels flock_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
