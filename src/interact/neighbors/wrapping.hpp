// Pairs that meet across the edges of wrapping bounds.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "interact/neighbors/grid.hpp"

namespace mote::interact {

/// A rectangle whose opposite edges are joined. With no size, nothing wraps.
struct WrapRect {
  Vec2 center{};
  Vec2 axis{1, 0};
  Vec2 half_size{};

  [[nodiscard]] bool wraps() const { return half_size.x > 0 && half_size.y > 0; }

  [[nodiscard]] Vec2 to_local(Vec2 v) const {
    return {v.x * axis.x + v.y * axis.y, v.y * axis.x - v.x * axis.y};
  }

  /// So many widths and heights.
  [[nodiscard]] Vec2 periods(float across, float down) const {
    const Vec2 v{2 * half_size.x * across, 2 * half_size.y * down};
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  }

  /// The shortest offset that leads to the same point.
  [[nodiscard]] Vec2 shortest(Vec2 offset) const {
    const Vec2 local = to_local(offset);
    const Vec2 shift = periods(std::floor(local.x / (2 * half_size.x) + 0.5F),
                               std::floor(local.y / (2 * half_size.y) + 0.5F));
    return {offset.x - shift.x, offset.y - shift.y};
  }
};

/// Searches the discs near the edges, along with copies of them beyond the opposite edges.
class EdgePairs {
 public:
  /// Also reserves the grid, for these pairs and for the ordinary ones. No other method allocates.
  void reserve(std::size_t discs, bool wrapping, Grid& grid);

  /// Calls visit(row, row) on this thread for each pair of discs that overlap across an edge, by x,
  /// y and radius. Returns how many had more than kMaxNeighbors.
  template <class Visit>
  std::size_t scan(const BodyArrays& bodies, const WrapRect& rect, Grid& grid, Visit visit) {
    std::size_t capped = 0;
    for (bool more = grid.sort(gather(bodies, rect), nullptr); more; more = grid.next_level()) {
      const std::uint32_t* const entries = grid.discs().rows;
      capped += grid.scan([&](const PairBatch& batch) {
        for (std::size_t i = 0; i < batch.count; ++i) {
          const Entry a = entries_[entries[batch.a[i]]];
          const Entry b = entries_[entries[batch.b[i]]];
          // Two that were copied the same way also meet as they are.
          const bool across = (a.shifts & b.shifts) == 0 && (a.shifts | b.shifts) != 0;
          if (across && a.row != b.row) visit(a.row, b.row);
        }
      });
    }
    return capped;
  }

 private:
  struct Entry {
    std::uint32_t row;
    std::uint32_t shifts;  ///< Bit 0: by the width. Bit 1: by the height.
  };

  BodyArrays gather(const BodyArrays& bodies, const WrapRect& rect);

  Buffer<float> x_, y_, radius_;
  Buffer<Entry> entries_;
};

}  // namespace mote::interact
