// Links: pairs that are nearer than a distance, and the springs between them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "interact/body_arrays.hpp"
#include "interact/neighbors/wrapping.hpp"

namespace mote::interact {

/// Sorts the bodies so that one scan gives their links. It overwrites their radii. Returns false if
/// there can be no links.
bool sort_for_links(const BodyArrays& bodies, float distance, Grid& grid, Jobs* jobs);

/// Calls visit(row, row, offset) for each link across a wrapping edge. It overwrites the radii.
template <class Visit>
std::size_t for_each_edge_link(const BodyArrays& bodies, float distance, const WrapRect& wrap,
                               EdgePairs& edges, Grid& grid, Visit visit) {
  if (!wrap.wraps()) return 0;
  std::fill_n(bodies.radius, bodies.count, distance / 2);
  return edges.scan(bodies, wrap, grid, [&](std::uint32_t a, std::uint32_t b) {
    visit(a, b, wrap.shortest({bodies.x[b] - bodies.x[a], bodies.y[b] - bodies.y[a]}));
  });
}

struct SpringSettings {
  float distance = 0;
  float spring = 0;
  WrapRect wrap{};
};

/// Computes ax and ay from x, y and mass, and uses the other arrays as scratch. A link to a
/// massless particle pulls on neither end. Returns how many particles had more than kMaxNeighbors.
std::size_t compute_spring_accelerations(const BodyArrays& bodies, const SpringSettings& settings,
                                         EdgePairs& edges, Grid& grid, Jobs* jobs);

/// The springs' energy, which is 0 for a link at the length where it breaks.
double spring_energy(const BodyArrays& bodies, const SpringSettings& settings, EdgePairs& edges,
                     Grid& grid);

}  // namespace mote::interact
