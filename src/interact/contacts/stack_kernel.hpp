// The kernels of the stack solver. Velocities and impulses are in pixels per sub-step.
#pragma once

#include <cstddef>
#include <cstdint>

#include "interact/neighbors/wrapping.hpp"
#include "mote/execution.hpp"

namespace mote::interact {

struct alignas(16) StackMotion {
  Vec2 velocity;
  Vec2 previous;  ///< The velocity of the last sub-step.
};

struct alignas(16) StackShape {
  Vec2 position;  ///< At the start of the step.
  float radius;
  float mass;
};

struct StackPass {
  StackMotion* motions;
  const StackShape* shapes;

  // By contact.
  std::uint32_t *a, *b;
  float *normal_x, *normal_y;
  float* gap;
  float* share;  ///< How much of a change in their relative velocity is b's.
  float* size;   ///< 1 / the sum of their radii; for a wall, its friction.
  float* firmness;
  float *impulse, *tangent_impulse;  ///< The changes of relative velocity in a sub-step.

  float friction = 0;
  bool advances = false;  ///< Whether a sub-step has passed since the walls were last solved.
  WrapRect wrap{};
};

struct StackKernels {
  /// Works on contacts [begin, end), whose vectors share no body. With `one_by_one` they may.
  using Pass = void (*)(const StackPass& pass, std::size_t begin, std::size_t end, bool one_by_one);

  Pass prepare;  ///< Measures each pair, and applies the impulse that its overlap implies.
  Pass solve_pairs;
  Pass solve_walls;
};

StackKernels stack_kernels(Simd cap);

}  // namespace mote::interact
