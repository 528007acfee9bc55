// Liquids, by position-based fluids (Macklin and Müller, 2013), with one iteration in each of
// several sub-steps (Macklin and others, "Small steps in physics simulation", 2019).
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/columns.hpp"
#include "interact/fluid/fluid_kernel.hpp"

namespace mote::interact {

struct FluidSettings {
  float spacing = 1;
  float viscosity = 0;  ///< From 0 to 1.
  float cohesion = 0;   ///< From 0 to 1.
  float dt = 0;         ///< Seconds per step.
  int substeps = 1;
  Vec2 origin{};  ///< A point near the liquid, from which positions are measured.
};

/// A particle feels walls whose gap is under this many spacings.
inline constexpr float kFluidWallReach = 1.75F;

class Fluid {
 public:
  explicit Fluid(Simd cap) : kernels_(fluid_kernels(cap)) {}

  /// No other method allocates.
  void reserve(std::size_t particles);

  /// Repeats the last step with pressure, viscosity and cohesion. It reads the mean and start
  /// velocities, changes x, y, vx and vy, and overwrites the walls. Returns the most particles that
  /// found their cells full in one sub-step.
  std::size_t step(const BodyArrays& bodies, const FluidHistory& history,
                   const FluidSettings& settings, Jobs* jobs);

 private:
  [[nodiscard]] FluidArrays arrays(std::size_t side) const;

  FluidKernels kernels_;
  RowGrid grid_;
  /// The pressure, the acceleration, the mean density, and two each of the motion and the shear.
  Columns<16> columns_;
  Buffer<std::uint32_t> rows_, near_walls_;
  Buffer<FluidRecord> records_;
  Buffer<NeighborList> lists_;
};

}  // namespace mote::interact
