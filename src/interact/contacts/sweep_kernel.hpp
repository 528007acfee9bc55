// The paths of discs through a step, for the broad phase.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "mote/execution.hpp"

namespace mote::interact {

/// By row: a circle round each disc's path, and for how many seconds it has moved at its velocity.
struct Sweeps {
  float *x, *y, *radius, *straight_for;
};

struct SweepKernels {
  /// Writes rows [begin, end), and may overshoot to a multiple of 16. Radii are multiplied by
  /// `growth`.
  void (*sweep)(const BodyArrays& bodies, float dt, float growth, std::size_t begin,
                std::size_t end, const Sweeps& to);
};

SweepKernels sweep_kernels(Simd cap);

}  // namespace mote::interact
