// The vector loops of the grid.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mote/execution.hpp"

namespace mote {

/// Each disc is paired with at most this many of those that come after it in the grid.
inline constexpr std::size_t kNeighbourCap = 64;

/// Square cells that cover the plane. They are numbered along rows of `stride`, modulo `cells`, so
/// the grid needs no bounds: far cells share a number, which costs a few tests and no more.
struct Lattice {
  float per_pixel = 0;
  std::uint32_t cells = 0;  ///< A power of two.
  std::uint32_t stride = 0;
  float least_host = 0;  ///< Smaller radii are guests, whose keys are higher by `cells`.
};

struct Discs {
  std::size_t count = 0;
  const float* x = nullptr;
  const float* y = nullptr;
  const float* radius = nullptr;
  const std::uint32_t* rows = nullptr;  ///< Their places in the crowd; null if these are the same.
};

/// Pairs of places among the sorted discs.
struct PairBatch {
  std::size_t stripe;
  std::size_t count;
  const std::uint32_t* a;
  const std::uint32_t* b;
};

/// Discs in order of key, and where their pairs go.
struct Scan {
  Lattice lattice;
  Discs discs;
  const std::uint32_t* keys;
  const std::uint32_t* starts;
  bool has_guests;
  void (*take)(void* context, const PairBatch& batch);
  void* context;
};

struct RadiusSurvey {
  float smallest = 0;
  float largest = 0;
  std::size_t hosts = 0;
};

struct GridKernels {
  /// The least and the greatest radius, and how many are at least `least_host`.
  RadiusSurvey (*survey)(const Discs& discs, float least_host);

  /// Writes keys [begin, end), and may overshoot to a multiple of 16.
  void (*keys)(const Discs& discs, const Lattice& lattice, std::size_t begin, std::size_t end,
               std::uint32_t* keys);

  /// Finds the pairs of hosts [begin, end), and returns how many of them met the cap.
  std::size_t (*scan)(const Scan& scan, std::size_t stripe, std::size_t begin, std::size_t end);
};

GridKernels grid_kernels(Simd cap);

}  // namespace mote
