// Links: pairs that are nearer than a distance, and the springs between them.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/grid.hpp"

namespace mote::interact {

/// Sorts the bodies so that one scan gives their links. It overwrites their radii. Returns false if
/// there can be no links.
bool sort_for_links(const BodyArrays& bodies, float distance, Grid& grid, Jobs* jobs);

/// Computes ax and ay from x, y and mass, and uses the other arrays as scratch. A link to a
/// massless particle pulls on neither end. Returns how many particles had more than kMaxNeighbors.
std::size_t compute_spring_accelerations(const BodyArrays& bodies, float distance, float spring,
                                         Grid& grid, Jobs* jobs);

/// The springs' energy, which is 0 for a link at the length where it breaks.
double spring_energy(const BodyArrays& bodies, float distance, float spring, Grid& grid);

}  // namespace mote::interact
