// The passes of one sub-step of a liquid. Lengths are in kernel radii, and times in sub-steps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/row_grid.hpp"

namespace mote::interact {

/// The radius of the smoothing kernel, in spacings.
inline constexpr float kKernelRadius = 1.8F;

/// Set in FluidArrays::rows for a particle that has walls.
inline constexpr std::uint32_t kNearWall = 0x80000000;

/// By slot.
struct FluidArrays {
  float *x, *y, *vx, *vy, *ax, *ay, *mean_density, *shear_x, *shear_y;
  std::uint32_t* rows;
};

struct FluidPass {
  RowTables grid;
  FluidArrays moved;   ///< What predict() and relax() write.
  FluidArrays sorted;  ///< What reorder() writes. It shares all but x, y, vx and vy with `moved`.
  float* pressure;

  /// Their `gap` is that of the point (0, 0).
  const Wall* walls;
  const std::uint8_t* wall_count;
  bool sorts;           ///< Whether this sub-step sorts, or keeps the windows of the last.
  float substeps_left;  ///< After this one.

  float inverse_rest_density;
  float stiffness;
  float tension;       ///< The most negative pressure.
  float repulsion;     ///< Between particles that are too close.
  float density_rate;  ///< The share of the way that the mean density follows the density.
  float smoothing;     ///< The share of a neighbour's velocity, for each unit of weight.
  float shear_gain;    ///< The same for the viscous force. It is 0 if there is none.
  float shear_kept;
  int viscous_period;  ///< Viscosity is applied once in so many sub-steps.
  float adhesion;      ///< How strongly a wall drags the liquid beside it along.
};

struct FluidKernels {
  /// Moves the particles at their velocities, and writes their keys if the sub-step sorts.
  void (*predict)(const FluidPass& pass, SlotRow row);

  /// Copies a row of `sorted` from the arrays as they were before the sort, and finds its windows.
  void (*reorder)(const FluidPass& pass, const FluidArrays& from, SlotRow row);

  void (*find_pressures)(const FluidPass& pass, SlotRow row);

  /// Applies the accelerations and the pressure.
  void (*relax)(const FluidPass& pass, SlotRow row);

  /// The same, with viscosity and the repulsion of particles that are too close.
  void (*relax_viscous)(const FluidPass& pass, SlotRow row);
};

FluidKernels fluid_kernels(Simd cap);

}  // namespace mote::interact
