#include "interact/gravity/gravity.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace mote::interact {
namespace {

constexpr std::size_t kTileBodies = 256;
constexpr std::size_t kGroupsPerJob = 8;
constexpr std::size_t kMaxBodiesForExactEnergy = 4096;
constexpr double kEnergyAccuracy = 1e-4;

}  // namespace

// The error grows about as the fourth power of the opening angle. The factor is fitted to a uniform
// disc with some softening, where the forces cancel most.
float opening_angle_for(double accuracy) {
  return static_cast<float>(std::min(1.62 * std::sqrt(std::sqrt(accuracy)), 0.8));
}

void Gravity::reserve(std::size_t bodies, const GravitySettings& settings) {
  if (bodies >= std::min(settings.min_tree_bodies, kMaxBodiesForExactEnergy)) tree_.reserve(bodies);
  for (Buffer<float>& column : columns_) {
    column.reserve_discard(std::min(bodies, settings.min_tree_bodies) + kArrayPadding);
  }
}

void Gravity::accelerations(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs) {
  if (bodies.count < settings.min_tree_bodies) {
    sum_all_pairs(bodies, settings, jobs);
  } else {
    walk_tree(bodies, settings, jobs, kernels_.accelerations);
  }
}

// In round k, each tile is paired with the k-th tile after it. A pair writes the first tile's `own`
// sums and the second's `other` sums. So the pairs of a round share no output, and every sum has
// the same order on any number of threads.
void Gravity::sum_all_pairs(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs) {
  const std::size_t padded = (bodies.count + kArrayPadding - 1) / kArrayPadding * kArrayPadding;
  for (Buffer<float>& column : columns_) std::fill_n(column.data(), padded, 0.F);
  auto& [x, y, mass, own_x, own_y, other_x, other_y] = columns_;
  for (std::size_t row = 0; row < bodies.count; ++row) {
    const Body body = body_at(bodies, row);
    x[row] = body.x;
    y[row] = body.y;
    mass[row] = body.mass;
  }
  const AllPairs pairs{x.data(),     y.data(),       mass.data(),    own_x.data(),
                       own_y.data(), other_x.data(), other_y.data(), settings.softening_squared};
  const std::size_t tiles = (padded + kTileBodies - 1) / kTileBodies;
  const auto tile = [&](std::size_t i, std::size_t end) {
    return Tile{i * kTileBodies, std::min((i + 1) * kTileBodies, end)};
  };
  for (std::size_t round = 0; 2 * round <= tiles; ++round) {
    parallel_for(jobs, 2 * round == tiles ? round : tiles, [&](std::size_t i) {
      kernels_.pair_tiles(pairs, tile(i, bodies.count), tile((i + round) % tiles, padded));
    });
  }
  for (std::size_t row = 0; row < bodies.count; ++row) {
    bodies.ax[row] = (own_x[row] + other_x[row]) * settings.constant;
    bodies.ay[row] = (own_y[row] + other_y[row]) * settings.constant;
  }
}

void Gravity::walk_tree(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs,
                        decltype(GravityKernels::accelerations) kernel) {
  if (bodies.count == 0) return;
  tree_.build(bodies, settings.opening, jobs);
  const TreeWalk walk{tree_.nodes(),     tree_.bodies(), settings.softening_squared,
                      settings.constant, bodies.ax,      bodies.ay};
  const std::span<const Tile> groups = tree_.groups();
  parallel_chunks(jobs, groups.size(), kGroupsPerJob, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) kernel(walk, groups[i]);
  });
}

double Gravity::energy(const BodyArrays& bodies, const GravitySettings& settings, Jobs* jobs) {
  const auto per_distance = [&](double dx, double dy) {
    const double squared = dx * dx + dy * dy + settings.softening_squared;
    return squared > 1e-12 ? 1 / std::sqrt(squared) : 0;
  };
  double sum = 0;
  if (bodies.count <= kMaxBodiesForExactEnergy) {
    for (std::size_t a = 0; a < bodies.count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        sum += double{bodies.mass[a]} * bodies.mass[b] *
               per_distance(double{bodies.x[a]} - bodies.x[b], double{bodies.y[a]} - bodies.y[b]);
      }
    }
    return -settings.constant * sum;
  }
  const float opening = std::min(settings.opening, opening_angle_for(kEnergyAccuracy));
  walk_tree(bodies, {1, settings.softening_squared, 0, opening}, jobs, kernels_.potential);
  for (std::size_t row = 0; row < bodies.count; ++row) {
    const double mass = body_at(bodies, row).mass;
    sum += mass * (bodies.ax[row] - mass * per_distance(0, 0));
  }
  return -settings.constant * sum / 2;
}

}  // namespace mote::interact
