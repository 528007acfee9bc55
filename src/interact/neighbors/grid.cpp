#include "interact/neighbors/grid.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <atomic>
#include <cmath>

namespace mote::interact {
namespace {

constexpr std::size_t kMinDiscsToSplit = 32;  // fewer discs all count as large
constexpr std::size_t kMinParallelDiscs = 4096;
constexpr float kMinRadius = 1e-7F;

std::uint32_t ceil_power_of_two(std::size_t least) {
  std::uint32_t power = 1;
  while (power < least) power *= 2;
  return power;
}

std::uint32_t cells_for(std::size_t large_count) {
  return ceil_power_of_two(std::max<std::size_t>(large_count, 16));
}

}  // namespace

void Grid::reserve(std::size_t discs) {
  sort_.reserve(discs, std::size_t{2} * cells_for(discs));
  keys_.reserve_discard(discs + kArrayPadding);
  for (Sorted& store : stores_) {
    for (Buffer<float>* column : {&store.x, &store.y, &store.radius}) {
      column->reserve_discard(discs + kArrayPadding);
    }
    store.rows.reserve_discard(discs + kArrayPadding);
  }
}

bool Grid::sort(const BodyArrays& bodies, Jobs* jobs) {
  jobs_ = jobs;
  level_ = 0;
  return sort_level({bodies.count, bodies.x, bodies.y, bodies.radius});
}

bool Grid::next_level() {
  ++level_;
  return sort_level({sorted_.count - large_count_, sorted_.x + large_count_,
                     sorted_.y + large_count_, sorted_.radius + large_count_,
                     sorted_.rows + large_count_});
}

bool Grid::sort_level(const Discs& discs) {
  if (discs.count < 2) return false;
  const RadiusStats radii = kernels_.radius_stats(discs, 0);
  const float largest = radii.largest;
  if (largest < kMinRadius) return false;
  if (discs.count < kMinParallelDiscs) jobs_ = nullptr;

  // The margin covers the rounding of a position times `per_pixel`.
  layout_.per_pixel = 0.495F / largest;
  layout_.min_large_radius = discs.count > kMinDiscsToSplit ? largest / 4 : 0;
  large_count_ = radii.smallest >= layout_.min_large_radius
                     ? discs.count
                     : kernels_.radius_stats(discs, layout_.min_large_radius).large_count;
  layout_.cells = cells_for(large_count_);
  layout_.stride = static_cast<std::uint32_t>(std::sqrt(static_cast<double>(layout_.cells))) | 1;

  std::uint32_t* const keys = keys_.data();
  parallel_chunks(jobs_, discs.count, kChunk, [&](std::size_t begin, std::size_t end) {
    kernels_.keys(discs, layout_, begin, end, keys);
  });
  sort_.sort(keys, discs.count, std::size_t{layout_.cells} * (large_count_ < discs.count ? 2 : 1),
             jobs_);

  const Sorted& to = stores_[level_ % 2];
  sorted_ = {discs.count, to.x.data(), to.y.data(), to.radius.data(), to.rows.data()};
  for (const Buffer<float>* column : {&to.x, &to.y, &to.radius}) {
    std::fill_n(column->data() + discs.count, kArrayPadding, 0.F);
  }
  const std::uint32_t* const order = sort_.order();
  // One thread takes whole columns, since one of them may stay in the cache where three would not.
  const std::size_t chunk = jobs_ != nullptr ? kChunk : discs.count;
  parallel_chunks(jobs_, discs.count, chunk, [&](std::size_t begin, std::size_t end) {
    const auto gather = [&](const auto* from, auto* column) {
      HWY_UNROLL(4)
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
    kernels_.keys(sorted_, layout_, begin, end, keys);
  });
  return true;
}

// A disc reaches one row and one cell either way. Stripes are twice that wide, so all the even ones
// can run at once, and then all the odd ones.
std::size_t Grid::scan(decltype(PairScan::callback) callback, void* context) const {
  const std::uint32_t* const starts = sort_.starts();
  const PairScan scan{layout_,  sorted_, keys_.data(), starts, large_count_ < sorted_.count,
                      callback, context};
  const std::size_t width = std::max<std::size_t>(ceil_power_of_two(2 * (layout_.stride + 2UL)),
                                                  layout_.cells / kMaxStripes);
  const std::size_t stripes = layout_.cells / width;
  std::atomic<std::size_t> capped{0};
  for (const std::size_t parity : {0U, 1U}) {
    parallel_for(jobs_, (stripes + 1 - parity) / 2, [&](std::size_t i) {
      const std::size_t stripe = 2 * i + parity;
      capped += kernels_.scan(scan, stripe, starts[stripe * width], starts[(stripe + 1) * width]);
    });
  }
  return capped;
}

}  // namespace mote::interact
