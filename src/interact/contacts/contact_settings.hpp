#pragma once

#include "interact/neighbors/wrapping.hpp"

namespace mote::interact {

struct ContactSettings {
  bool merge = false;
  float restitution = 1;
  float friction = 0;
  int substeps = 1;  ///< Of the stack solver.
  float dt = 0;      ///< Seconds per step.
  /// An approach no faster than this is a resting contact, and raises no event.
  float resting_speed = 0;
  float constant = 0;  ///< G, if all the discs attract each other.
  float softening_squared = 0;
  WrapRect wrap{};
};

/// The radius of a disc that has merged into another.
inline constexpr float kAbsorbed = -1;

/// The stack solver bears an overlap up to this share of the sum of two radii with a spring. Any
/// more is removed without giving the discs speed.
inline constexpr float kMaxSpringOverlap = 0.4F;

}  // namespace mote::interact
