// Discs as records, and their paths through a step for the broad phase.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "mote/execution.hpp"

namespace mote::interact {

/// All that an impact needs of a disc. Neighbours are far apart in birth order, so as a structure
/// of arrays each would cost eight cache misses instead of one.
struct alignas(32) Disc {
  Vec2 position;
  Vec2 velocity;
  float radius;
  float mass;
  float straight_for;  ///< For how many seconds it has moved at its velocity.
  /// From 0 to 1: how far its overlaps count as compressed springs. The rest are removed without
  /// giving speed, as those of a newborn must be.
  float firmness;
};

/// Discs at the end of a step, as a structure of arrays.
struct DiscColumns {
  const float *x, *y, *vx, *vy, *radius, *mass;
  const float* firmness;  ///< Null for 0.
  const float *mean_vx, *mean_vy;
};

/// The discs, and a circle round the path of each.
struct SweptDiscs {
  Disc* discs;
  float *x, *y, *radius;
};

/// The kernels write exactly `count` entries if there are at least kArrayPadding, and otherwise
/// read and write up to that many.
struct DiscKernels {
  /// With `stacks` the circles also cover the pairs that the stack solver may push together.
  void (*pack)(const DiscColumns& from, std::size_t count, float dt, bool stacks,
               const SweptDiscs& to);

  /// Writes x, y, vx and vy.
  void (*unpack)(const Disc* discs, const BodyArrays& to);
};

DiscKernels disc_kernels(Simd cap);

}  // namespace mote::interact
