// Collisions between discs.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/grid.hpp"

namespace mote::interact {

struct ContactSettings {
  bool merge = false;
  float restitution = 1;
  float dt = 0;  ///< Seconds per step.
  /// An approach no faster than this is a resting contact, and raises no event.
  float resting_speed = 0;
  float constant = 0;  ///< G, if all the discs attract each other.
  float softening_squared = 0;
};

/// The radius of a disc that has merged into another.
inline constexpr float kAbsorbed = -1;

/// Bounces or merges each pair of overlapping discs, one pair after another. It changes x, y, vx
/// and vy, and in a merge also mass and radius.
///
/// If ax and ay are set, they are the accelerations of a leapfrog that has yet to apply its second
/// half kick. If the normals are set, they must be zeroed, and each disc that is hit gets the
/// normal of its first contact. Returns how many discs had more than kMaxNeighbors.
std::size_t collide(const BodyArrays& bodies, const ContactSettings& settings, Grid& grid,
                    Jobs* jobs);

}  // namespace mote::interact
