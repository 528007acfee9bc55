#include "interact/springs/springs.hpp"

#include <algorithm>
#include <utility>

namespace mote::interact {
namespace {

/// Calls visit(a, b, dx, dy) for each link that exerts a force. a and b are indices in grid order,
/// in which neighbours are close in memory. It leaves the masses in bodies.radius, in that order.
template <class Visit>
std::size_t for_each_spring(const BodyArrays& bodies, const Grid& grid, Visit visit) {
  const Discs discs = grid.discs();
  float* const mass = bodies.radius;
  grid.to_grid_order(bodies.mass, mass);
  return grid.scan([=](const PairBatch batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      const std::uint32_t a = batch.a[i];
      const std::uint32_t b = batch.b[i];
      if (std::min(mass[a], mass[b]) > 0) {
        visit(a, b, discs.x[b] - discs.x[a], discs.y[b] - discs.y[a]);
      }
    }
  });
}

}  // namespace

bool sort_for_links(const BodyArrays& bodies, float distance, Grid& grid, Jobs* jobs) {
  std::fill_n(bodies.radius, bodies.count, distance / 2);
  return grid.sort(bodies, jobs);
}

std::size_t compute_spring_accelerations(const BodyArrays& bodies, const SpringSettings& settings,
                                         EdgePairs& edges, Grid& grid, Jobs* jobs) {
  const float distance = settings.distance;
  const float spring = settings.spring;
  if (!sort_for_links(bodies, distance, grid, jobs)) {
    std::fill_n(bodies.ax, bodies.count, 0.F);
    std::fill_n(bodies.ay, bodies.count, 0.F);
    return 0;
  }
  float* const sum_x = bodies.vx;
  float* const sum_y = bodies.vy;
  grid.for_each_chunk([=](std::size_t begin, std::size_t end) {
    std::fill(sum_x + begin, sum_x + end, 0.F);
    std::fill(sum_y + begin, sum_y + end, 0.F);
  });
  const std::size_t capped =
      for_each_spring(bodies, grid, [=](std::size_t a, std::size_t b, float dx, float dy) {
        sum_x[a] += dx;
        sum_y[a] += dy;
        sum_x[b] -= dx;
        sum_y[b] -= dy;
      });
  const std::uint32_t* const rows = grid.discs().rows;
  grid.for_each_chunk([=](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      const float per_pixel = spring / std::max(bodies.radius[i], 1e-15F);
      bodies.ax[rows[i]] = sum_x[i] * per_pixel;
      bodies.ay[rows[i]] = sum_y[i] * per_pixel;
    }
  });
  const auto pull = [&](std::uint32_t a, std::uint32_t b, Vec2 offset) {
    if (std::min(bodies.mass[a], bodies.mass[b]) <= 0) return;
    for (const auto& [row, force] : {std::pair(a, spring), std::pair(b, -spring)}) {
      const float per_pixel = force / std::max(bodies.mass[row], 1e-15F);
      bodies.ax[row] += offset.x * per_pixel;
      bodies.ay[row] += offset.y * per_pixel;
    }
  };
  return capped + for_each_edge_link(bodies, distance, settings.wrap, edges, grid, pull);
}

double spring_energy(const BodyArrays& bodies, const SpringSettings& settings, EdgePairs& edges,
                     Grid& grid) {
  const float distance = settings.distance;
  if (!sort_for_links(bodies, distance, grid, nullptr)) return 0;
  double sum = 0;
  const auto add = [&](std::size_t /*a*/, std::size_t /*b*/, double dx, double dy) {
    sum += dx * dx + dy * dy - double{distance} * distance;
  };
  for_each_spring(bodies, grid, add);
  for_each_edge_link(bodies, distance, settings.wrap, edges, grid,
                     [&](std::uint32_t a, std::uint32_t b, Vec2 offset) {
                       if (std::min(bodies.mass[a], bodies.mass[b]) > 0)
                         add(a, b, offset.x, offset.y);
                     });
  return sum * settings.spring / 2;
}

}  // namespace mote::interact
