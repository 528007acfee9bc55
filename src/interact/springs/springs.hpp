// Links: pairs that are nearer than a distance, and the springs between them.
#pragma once

#include <cstddef>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/grid.hpp"

namespace mote {

/// Sorts the crowd so that one scan gives its links, overwriting its radii. False if there are
/// none.
bool sort_for_links(const Crowd& crowd, float distance, Grid& grid, Jobs* jobs);

/// Writes ax and ay from x, y and mass, and uses the other columns as scratch. A link to a particle
/// with no mass pulls on neither. Returns how many particles met the cap on neighbours.
std::size_t pull_springs(const Crowd& crowd, float distance, float spring, Grid& grid, Jobs* jobs);

/// The springs' energy, which is 0 for a link at the length where it breaks.
double spring_energy(const Crowd& crowd, float distance, float spring, Grid& grid);

}  // namespace mote
