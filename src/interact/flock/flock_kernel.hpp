// The passes of a flock's step. Lengths are in the flock's radius, and speeds in its speed.
#pragma once

#include <cstddef>
#include <cstdint>

#include "interact/neighbors/row_grid.hpp"

namespace mote::interact {

/// By slot.
struct FlockArrays {
  float *x, *y, *vx, *vy;
  std::uint32_t* rows;
};

struct FlockPass {
  RowTables grid;
  FlockArrays unsorted, sorted;

  // Each rule's weight times the step.
  float separation, alignment, cohesion;
  float max_steering;
  float cruising;  ///< The share of the way that the speed goes to 1.
};

struct FlockKernels {
  void (*write_keys)(const FlockPass& pass, SlotRow row);
  void (*reorder)(const FlockPass& pass, SlotRow row);

  /// Leaves the new velocities in `unsorted`, by sorted slot.
  void (*steer)(const FlockPass& pass, SlotRow row);
};

FlockKernels flock_kernels(Simd cap);

}  // namespace mote::interact
