// The kernels of the grid.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mote/execution.hpp"

namespace mote::interact {

/// Each disc is paired with at most this many of those that come after it in the grid.
inline constexpr std::size_t kMaxNeighbors = 64;

/// Square cells that cover the plane. A cell's key is x + y * stride, modulo `cells`, so the grid
/// needs no bounds. Distant cells may share a key, which only costs a few extra tests.
struct GridLayout {
  float per_pixel = 0;
  std::uint32_t cells = 0;  ///< A power of two.
  std::uint32_t stride = 0;
  float min_large_radius = 0;  ///< The keys of smaller discs are higher by `cells`.
};

struct Discs {
  std::size_t count = 0;
  const float* x = nullptr;
  const float* y = nullptr;
  const float* radius = nullptr;
  const std::uint32_t* rows = nullptr;  ///< Their rows in the BodyArrays; null if unsorted.
};

/// Pairs of indices in grid order.
struct PairBatch {
  std::size_t stripe;
  std::size_t count;
  const std::uint32_t* a;
  const std::uint32_t* b;
};

/// The discs in grid order, and the callback for their pairs.
struct PairScan {
  GridLayout layout;
  Discs discs;
  const std::uint32_t* keys;
  const std::uint32_t* starts;
  bool has_small;
  void (*callback)(void* context, const PairBatch& batch);
  void* context;
};

struct RadiusStats {
  float smallest = 0;
  float largest = 0;
  std::size_t large_count = 0;
};

struct GridKernels {
  /// The smallest and largest radius, and how many are at least `min_large_radius`.
  RadiusStats (*radius_stats)(const Discs& discs, float min_large_radius);

  /// Writes keys [begin, end), and may overshoot to a multiple of 16.
  void (*keys)(const Discs& discs, const GridLayout& layout, std::size_t begin, std::size_t end,
               std::uint32_t* keys);

  /// Finds the pairs of the large discs [begin, end). Returns how many had more than kMaxNeighbors.
  std::size_t (*scan)(const PairScan& scan, std::size_t stripe, std::size_t begin, std::size_t end);
};

GridKernels grid_kernels(Simd cap);

}  // namespace mote::interact
