// Collisions between discs.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/grid.hpp"

namespace mote {

struct ContactLaw {
  bool merge = false;
  float restitution = 1;
  float h = 0;         ///< Seconds in a step.
  float rest = 0;      ///< An approach no faster than this is a resting touch, not a hit.
  float constant = 0;  ///< G, if all the discs attract each other.
  float core_squared = 0;
};

/// The radius of a disc that another has taken in.
inline constexpr float kAbsorbed = -1;

/// Bounces or merges each pair of overlapping discs, one after another. It changes x, y, vx and vy,
/// and in a merge mass and radius. If the crowd has ax and ay, they are those of a leapfrog that
/// still owes half a kick. If it has normals, zeroed, each disc that is hit gets the direction in
/// which it was pushed first. Returns how many discs met the cap on neighbours.
std::size_t collide(const Crowd& crowd, const ContactLaw& law, Grid& grid, Jobs* jobs);

}  // namespace mote
