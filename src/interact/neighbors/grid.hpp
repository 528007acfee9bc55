// The broad phase between particles: a hierarchical spatial hash. It finds the pairs of overlapping
// discs in linear time, in an order that depends only on the discs.
//
// Cells are as wide as the largest disc. Discs of at least a quarter of that size are "large" on
// this level, and are paired with each other and with the small ones. The small discs then get a
// finer level of their own, and so on, so that one huge disc does not put all the small ones into
// one cell.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"
#include "interact/body_arrays.hpp"
#include "interact/neighbors/counting_sort.hpp"
#include "interact/neighbors/grid_kernel.hpp"

namespace mote::interact {

class Grid {
 public:
  static constexpr std::size_t kMaxStripes = 64;

  explicit Grid(Simd cap) : kernels_(grid_kernels(cap)) {}

  /// No other method allocates.
  void reserve(std::size_t discs);

  /// Sorts the bodies into the coarsest level, by x, y and radius. Returns false if there can be no
  /// pairs.
  bool sort(const BodyArrays& bodies, Jobs* jobs);

  /// Sorts the small discs into the next level, and returns the same.
  bool next_level();

  /// The discs of the current level in grid order, as they were when sort() was called.
  [[nodiscard]] const Discs& discs() const { return sorted_; }

  /// Calls callback(PairBatch) for the overlapping pairs. Concurrent calls are for different
  /// stripes of cells, and share no disc. Returns how many discs had more than kMaxNeighbors.
  template <class Take>
  std::size_t scan(Take callback) const {
    return scan(
        [](void* context, const PairBatch& batch) { (*static_cast<Take*>(context))(batch); },
        &callback);
  }

  /// Calls body(begin, end) for ranges that cover those discs, on the threads that the grid uses.
  template <class Body>
  void for_each_chunk(Body body) const {
    parallel_chunks(jobs_, sorted_.count, kChunk, body);
  }

  /// Copies an array from row order to grid order.
  void to_grid_order(const float* by_row, float* sorted) const {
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
  std::size_t scan(decltype(PairScan::callback) callback, void* context) const;

  GridKernels kernels_;
  CountingSort sort_;
  Buffer<std::uint32_t> keys_;
  std::array<Sorted, 2> stores_;  ///< Each level is sorted out of one and into the other.
  std::size_t level_ = 0;

  Jobs* jobs_ = nullptr;
  GridLayout layout_;
  Discs sorted_;
  std::size_t large_count_ = 0;
};

}  // namespace mote::interact
