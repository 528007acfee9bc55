#include "springs.hpp"

#include <algorithm>

namespace mote {
namespace {

/// Calls visit(a, b, dx, dy) for each link that pulls.
template <class Visit>
std::size_t for_each_spring(const Crowd crowd, float distance, Grid& grid, Jobs* jobs,
                            Visit visit) {
  if (!sort_for_links(crowd, distance, grid, jobs)) return 0;
  return grid.scan([&](const PairBatch batch) {
    for (std::size_t i = 0; i < batch.count; ++i) {
      const std::uint32_t a = batch.a[i];
      const std::uint32_t b = batch.b[i];
      if (std::min(crowd.mass[a], crowd.mass[b]) > 0) {
        visit(a, b, crowd.x[b] - crowd.x[a], crowd.y[b] - crowd.y[a]);
      }
    }
  });
}

}  // namespace

bool sort_for_links(const Crowd& crowd, float distance, Grid& grid, Jobs* jobs) {
  std::fill_n(crowd.radius, crowd.count, distance / 2);
  return grid.sort(crowd, jobs);
}

std::size_t pull_springs(const Crowd& crowd, float distance, float spring, Grid& grid, Jobs* jobs) {
  float* const ax = crowd.ax;
  float* const ay = crowd.ay;
  std::fill_n(ax, crowd.count, 0.F);
  std::fill_n(ay, crowd.count, 0.F);
  const std::size_t capped = for_each_spring(crowd, distance, grid, jobs,
                                             [=](std::size_t a, std::size_t b, float dx, float dy) {
                                               ax[a] += dx;
                                               ay[a] += dy;
                                               ax[b] -= dx;
                                               ay[b] -= dy;
                                             });
  for (std::size_t i = 0; i < crowd.count; ++i) {
    const float per_pixel = spring / std::max(crowd.mass[i], 1e-15F);
    ax[i] *= per_pixel;
    ay[i] *= per_pixel;
  }
  return capped;
}

double spring_energy(const Crowd& crowd, float distance, float spring, Grid& grid) {
  double sum = 0;
  for_each_spring(crowd, distance, grid, nullptr,
                  [&](std::size_t /*a*/, std::size_t /*b*/, double dx, double dy) {
                    sum += dx * dx + dy * dy - double{distance} * distance;
                  });
  return sum * spring / 2;
}

}  // namespace mote
