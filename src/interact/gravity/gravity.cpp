#include "interact/gravity/gravity.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"

namespace mote {
namespace {

constexpr std::size_t kTileBodies = 256;
constexpr std::size_t kGroupsPerJob = 8;
constexpr std::size_t kMostForExactEnergy = 4096;
constexpr double kEnergyAccuracy = 1e-4;

}  // namespace

// The error grows about as the fourth power of the opening. The factor is fitted to an even disc
// with some softening, where the forces cancel most.
float opening_for(double accuracy) {
  return static_cast<float>(std::min(1.62 * std::sqrt(std::sqrt(accuracy)), 0.8));
}

void Gravity::reserve(std::size_t bodies, const GravityLaw& law) {
  if (bodies >= std::min(law.fewest_in_tree, kMostForExactEnergy)) tree_.reserve(bodies);
  for (Buffer<float>& column : columns_) {
    column.reserve_discard(std::min(bodies, law.fewest_in_tree) + kOvershoot);
  }
}

void Gravity::pull(const Crowd& crowd, const GravityLaw& law, Jobs* jobs) {
  if (crowd.count < law.fewest_in_tree) {
    sum_all_pairs(crowd, law, jobs);
  } else {
    walk_tree(crowd, law, jobs, kernels_.pull);
  }
}

// In round k, each tile meets the one k after it. It writes its own sums and that one's other sums,
// so the meetings of a round share nothing, and every sum has the same order on any threads.
void Gravity::sum_all_pairs(const Crowd& crowd, const GravityLaw& law, Jobs* jobs) {
  const std::size_t padded = (crowd.count + kOvershoot - 1) / kOvershoot * kOvershoot;
  for (Buffer<float>& column : columns_) std::fill_n(column.data(), padded, 0.F);
  auto& [x, y, mass, own_x, own_y, other_x, other_y] = columns_;
  for (std::size_t row = 0; row < crowd.count; ++row) {
    const Body body = body_at(crowd, row);
    x[row] = body.x;
    y[row] = body.y;
    mass[row] = body.mass;
  }
  const AllPairs bodies{x.data(),     y.data(),       mass.data(),    own_x.data(),
                        own_y.data(), other_x.data(), other_y.data(), law.core_squared};
  const std::size_t tiles = (padded + kTileBodies - 1) / kTileBodies;
  const auto tile = [&](std::size_t i, std::size_t end) {
    return Tile{i * kTileBodies, std::min((i + 1) * kTileBodies, end)};
  };
  for (std::size_t round = 0; 2 * round <= tiles; ++round) {
    parallel_for(jobs, 2 * round == tiles ? round : tiles, [&](std::size_t i) {
      kernels_.pair_tiles(bodies, tile(i, crowd.count), tile((i + round) % tiles, padded));
    });
  }
  for (std::size_t row = 0; row < crowd.count; ++row) {
    crowd.ax[row] = (own_x[row] + other_x[row]) * law.constant;
    crowd.ay[row] = (own_y[row] + other_y[row]) * law.constant;
  }
}

void Gravity::walk_tree(const Crowd& crowd, const GravityLaw& law, Jobs* jobs,
                        decltype(GravityKernels::pull) kernel) {
  if (crowd.count == 0) return;
  tree_.build(crowd, law.opening, jobs);
  const Walk walk{tree_.nodes(), tree_.bodies(), law.core_squared,
                  law.constant,  crowd.ax,       crowd.ay};
  const std::span<const Tile> groups = tree_.groups();
  parallel_chunks(jobs, groups.size(), kGroupsPerJob, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) kernel(walk, groups[i]);
  });
}

double Gravity::energy(const Crowd& crowd, const GravityLaw& law, Jobs* jobs) {
  const auto per_distance = [&](double dx, double dy) {
    const double squared = dx * dx + dy * dy + law.core_squared;
    return squared > 1e-12 ? 1 / std::sqrt(squared) : 0;
  };
  double sum = 0;
  if (crowd.count <= kMostForExactEnergy) {
    for (std::size_t a = 0; a < crowd.count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        sum += double{crowd.mass[a]} * crowd.mass[b] *
               per_distance(double{crowd.x[a]} - crowd.x[b], double{crowd.y[a]} - crowd.y[b]);
      }
    }
    return -law.constant * sum;
  }
  const float opening = std::min(law.opening, opening_for(kEnergyAccuracy));
  walk_tree(crowd, {1, law.core_squared, 0, opening}, jobs, kernels_.depth);
  for (std::size_t row = 0; row < crowd.count; ++row) {
    const double mass = body_at(crowd, row).mass;
    sum += mass * (crowd.ax[row] - mass * per_distance(0, 0));
  }
  return -law.constant * sum / 2;
}

}  // namespace mote
