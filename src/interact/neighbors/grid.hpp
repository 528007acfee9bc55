// Finds the pairs of discs that overlap, in linear time and in an order that depends on them alone.
//
// Cells are as wide as the largest disc. Discs of at least a quarter of that size are hosts, and
// are paired with each other and with the rest, the guests. The guests then get a finer grid of
// their own, and so on, so that one huge disc does not put all the small ones into one cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "interact/body_arrays.hpp"
#include "interact/neighbors/grid_kernel.hpp"
#include "interact/neighbors/key_sort.hpp"

namespace mote {

class Grid {
 public:
  static constexpr std::size_t kMostStripes = 64;

  explicit Grid(Simd cap) : kernels_(grid_kernels(cap)) {}

  /// Nothing else here allocates.
  void reserve(std::size_t discs);

  /// Sorts the crowd, by x, y and radius, into the coarsest grid. False if there can be no pairs.
  bool sort(const Crowd& crowd, Jobs* jobs);

  /// Goes on to the grid of the guests, likewise.
  bool descend();

  /// Those of the present grid, as they stood when the crowd was sorted.
  [[nodiscard]] const Discs& discs() const { return sorted_; }

  /// Calls take(PairBatch) for the pairs among them. Calls that run at once are for different
  /// stripes of cells, and share no disc. Returns how many discs had more neighbours than
  /// kNeighbourCap allows.
  template <class Take>
  std::size_t scan(Take take) const {
    return scan(
        [](void* context, const PairBatch& batch) { (*static_cast<Take*>(context))(batch); },
        &take);
  }

  /// Calls body(begin, end) for ranges that cover those discs, on the threads that the grid uses.
  template <class Body>
  void for_each_chunk(Body body) const {
    parallel_chunks(jobs_, sorted_.count, kChunk, body);
  }

  /// Copies a column of the crowd into the order of those discs.
  void arrange(const float* by_row, float* sorted) const {
    for_each_chunk([=, rows = sorted_.rows](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) sorted[i] = by_row[rows[i]];
    });
  }

 private:
  static constexpr std::size_t kChunk = 2048;

  struct Sorted {
    Buffer<float> x, y, radius;
    Buffer<std::uint32_t> rows;
  };

  bool sort_level(const Discs& discs);
  std::size_t scan(decltype(Scan::take) take, void* context) const;

  GridKernels kernels_;
  KeySort sort_;
  Buffer<std::uint32_t> keys_;
  std::array<Sorted, 2> stores_;  ///< Each level is sorted out of one and into the other.
  std::size_t level_ = 0;

  Jobs* jobs_ = nullptr;
  Lattice lattice_;
  Discs sorted_;
  std::size_t hosts_ = 0;
};

}  // namespace mote
