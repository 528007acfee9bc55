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

/// A particle on its way to another order, in which it then costs one cache miss and not eight.
struct alignas(32) FluidRecord {
  float motion[4];  ///< x, y, vx and vy.
  float rest[4];
};

/// The offsets in a group's windows at which find_pressures() met any neighbour. That is about two
/// in three, and the rest add exactly nothing.
struct NeighborList {
  static constexpr std::uint32_t kCapacity = 63;

  std::uint32_t count;  ///< Above kCapacity if the windows are too long to list.
  std::uint32_t slots[kCapacity];
};

/// Converts between the caller's units and those of the kernels.
struct FluidUnits {
  Vec2 origin;
  float length, per_length, substeps, per_speed, speed;
};

/// What a particle of liquid keeps from step to step, by row. All are 0 at its birth.
struct FluidHistory {
  float* density;  ///< Its recent mean.
  float* shear_x;  ///< The viscous force. These two are used only if the viscosity is above 0.
  float* shear_y;
};

struct FluidPass {
  RowTables grid;
  FluidArrays moved;   ///< What predict() and relax() write.
  FluidArrays sorted;  ///< What reorder() writes. It shares all but x, y, vx and vy with `moved`.
  float* pressure;
  FluidRecord* records;  ///< By slot before a sort, and by row after the last sub-step.
  NeighborList* lists;   ///< By group of slots.
  /// From the first slot of each row on: those of its particles that have walls, and then 0.
  std::uint32_t* near_walls;
  FluidUnits units;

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
  /// Fills `moved` with rows [begin, end) as they were at the start of the step, without walls.
  void (*load)(const FluidPass& pass, const BodyArrays& bodies, const FluidHistory& history,
               std::size_t begin, std::size_t end);

  /// Writes `near_walls`.
  void (*list_walls)(const FluidPass& pass, SlotRow row);

  /// Moves the particles at their velocities. If the sub-step sorts, writes their keys and records.
  void (*predict)(const FluidPass& pass, SlotRow row);

  /// Fills a row of `sorted` from the records and from the shear as it was before the sort, and
  /// finds its windows and walls.
  void (*reorder)(const FluidPass& pass, const FluidArrays& from, SlotRow row);

  void (*find_pressures)(const FluidPass& pass, SlotRow row);

  /// Applies the accelerations and the pressure.
  void (*relax)(const FluidPass& pass, SlotRow row);

  /// The same, with viscosity and the repulsion of particles that are too close.
  void (*relax_viscous)(const FluidPass& pass, SlotRow row);

  /// Writes the result of the step to the records.
  void (*finish)(const FluidPass& pass, SlotRow row);

  /// Copies rows [begin, end) from those.
  void (*store)(const FluidPass& pass, const BodyArrays& bodies, const FluidHistory& history,
                std::size_t begin, std::size_t end);
};

FluidKernels fluid_kernels(Simd cap);

}  // namespace mote::interact
