#include "interact/neighbors/grid.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace mote {
namespace {

constexpr std::size_t kFewestSplit = 32;  // so few discs are all hosts, whatever their sizes
constexpr std::size_t kFewestShared = 4096;
constexpr float kSmallestRadius = 1e-7F;

std::uint32_t power_of_two_from(std::size_t least) {
  std::uint32_t power = 1;
  while (power < least) power *= 2;
  return power;
}

std::uint32_t cells_for(std::size_t hosts) {
  return power_of_two_from(std::max<std::size_t>(hosts, 16));
}

}  // namespace

void Grid::reserve(std::size_t discs) {
  sort_.reserve(discs, std::size_t{2} * cells_for(discs));
  keys_.reserve_discard(discs + kOvershoot);
  for (Sorted& store : stores_) {
    for (Buffer<float>* column : {&store.x, &store.y, &store.radius}) {
      column->reserve_discard(discs + kOvershoot);
    }
    store.rows.reserve_discard(discs + kOvershoot);
  }
}

bool Grid::sort(const Crowd& crowd, Jobs* jobs) {
  jobs_ = jobs;
  level_ = 0;
  return sort_level({crowd.count, crowd.x, crowd.y, crowd.radius});
}

bool Grid::descend() {
  ++level_;
  return sort_level({sorted_.count - hosts_, sorted_.x + hosts_, sorted_.y + hosts_,
                     sorted_.radius + hosts_, sorted_.rows + hosts_});
}

bool Grid::sort_level(const Discs& discs) {
  if (discs.count < 2) return false;
  const RadiusSurvey radii = kernels_.survey(discs, 0);
  const float largest = radii.largest;
  if (largest < kSmallestRadius) return false;
  if (discs.count < kFewestShared) jobs_ = nullptr;

  // The margin covers the rounding of a place times `per_pixel`.
  lattice_.per_pixel = 0.495F / largest;
  lattice_.least_host = discs.count > kFewestSplit ? largest / 4 : 0;
  hosts_ = radii.smallest >= lattice_.least_host
               ? discs.count
               : kernels_.survey(discs, lattice_.least_host).hosts;
  lattice_.cells = cells_for(hosts_);
  lattice_.stride = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(lattice_.cells))) | 1;

  std::uint32_t* const keys = keys_.data();
  parallel_chunks(jobs_, discs.count, kChunk, [&](std::size_t begin, std::size_t end) {
    kernels_.keys(discs, lattice_, begin, end, keys);
  });
  sort_.sort(keys, discs.count, std::size_t{lattice_.cells} * (hosts_ < discs.count ? 2 : 1),
             jobs_);

  const Sorted& to = stores_[level_ % 2];
  sorted_ = {discs.count, to.x.data(), to.y.data(), to.radius.data(), to.rows.data()};
  for (const Buffer<float>* column : {&to.x, &to.y, &to.radius}) {
    std::fill_n(column->data() + discs.count, kOvershoot, 0.F);
  }
  const std::uint32_t* const order = sort_.order();
  parallel_chunks(jobs_, discs.count, kChunk, [&](std::size_t begin, std::size_t end) {
    const auto gather = [&](const auto* from, auto* column) {
      for (std::size_t i = begin; i < end; ++i) column[i] = from[order[i]];
    };
    gather(discs.x, to.x.data());
    gather(discs.y, to.y.data());
    if (radii.smallest == largest) {
      std::fill(&to.radius[begin], &to.radius[end], largest);
    } else {
      gather(discs.radius, to.radius.data());
    }
    if (discs.rows != nullptr) {
      gather(discs.rows, to.rows.data());
    } else {
      std::copy(order + begin, order + end, to.rows.data() + begin);
    }
    kernels_.keys(sorted_, lattice_, begin, end, keys);
  });
  return true;
}

// A host reaches a row and a cell either way. Stripes are twice that wide, so the even ones can all
// run at once, and then the odd ones.
std::size_t Grid::scan(decltype(Scan::take) take, void* context) const {
  const std::uint32_t* const starts = sort_.starts();
  const Scan scan{lattice_, sorted_, keys_.data(), starts, hosts_ < sorted_.count, take, context};
  const std::size_t width = std::max<std::size_t>(power_of_two_from(2 * (lattice_.stride + 2UL)),
                                                  lattice_.cells / kMostStripes);
  const std::size_t stripes = lattice_.cells / width;
  std::atomic<std::size_t> capped{0};
  for (const std::size_t parity : {0U, 1U}) {
    parallel_for(jobs_, (stripes + 1 - parity) / 2, [&](std::size_t i) {
      const std::size_t stripe = 2 * i + parity;
      capped += kernels_.scan(scan, stripe, starts[stripe * width], starts[(stripe + 1) * width]);
    });
  }
  return capped;
}

}  // namespace mote
