// The neighbour search of liquids and flocks, in which every particle sums over all those within
// one radius. Lengths are in that radius.
//
// Particles are sorted into rows one radius high, and along each row by cell. The neighbours of a
// group of 16 consecutive particles are then three windows of consecutive particles, which kernels
// read with plain loads: no lists and no gathers. A window also holds particles that are too far
// away, and have no weight. Groups are the same for every width of vector, and so are the sums.
//
// The plane is folded onto the grid like a map, which keeps neighbours together and needs no
// bounds.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/buffer.hpp"
#include "base/parallel.hpp"

namespace mote::interact {

inline constexpr std::size_t kSlotGroup = 16;
inline constexpr std::uint32_t kCellsPerRadius = 4;

/// Further particles in a cell have no neighbours, and are nobody's neighbour.
inline constexpr std::uint32_t kMaxPerCell = 64;

/// Positions are clamped to this. The slots between rows are at kFarAway.
inline constexpr float kGridRange = 0x1p28F;
inline constexpr float kFarAway = 0x1p40F;

struct RowLayout {
  std::uint32_t first_column = 0, first_row = 0;  ///< The cell at the corner, modulo 2^32.
  std::uint32_t columns = 0, rows = 0;            ///< Powers of two.

  /// Each row of the table has spare cells at both ends, and there is a spare row on either side.
  [[nodiscard]] std::uint32_t stride() const { return columns + 4 * kCellsPerRadius; }
};

/// A range of slots. It begins at a multiple of 16, and has at least 16 unused slots on both sides.
struct SlotRow {
  std::uint32_t begin = 0, end = 0;
  bool isolated = false;  ///< Its particles found their cells full.
};

/// The neighbours of particle n of a group are among the `count` slots from `first + n` on.
struct Window {
  std::uint32_t first, count;
};

/// What kernels need of a sorted grid.
struct RowTables {
  RowLayout layout;
  std::uint32_t* keys;               ///< By slot: the cells for the next sort.
  const std::uint32_t* sorted_keys;  ///< By slot: those of the last.
  /// By slot: where its particle was before the last sort. The 16 after a row are kFirstSlot.
  const std::uint32_t* sources;
  const std::uint32_t* starts;  ///< By cell: its first slot.
  Window* windows;              ///< Three for each group of slots.
};

class RowGrid {
 public:
  static constexpr std::uint32_t kFirstSlot = 16;

  /// The size of an array that is indexed by slot.
  static std::size_t slots_for(std::size_t particles);

  /// No other method allocates.
  void reserve(std::size_t particles);

  /// Starts with one row of unsorted particles from kFirstSlot on, and fits the grid to their
  /// clamped positions. The search stays correct wherever they go.
  void reset(std::size_t particles, const float* x, const float* y);

  /// Sorts by the keys, which a kernel has written. The caller then moves its own arrays. Returns
  /// how many particles found their cells full.
  std::size_t sort();

  [[nodiscard]] RowTables tables() const;

  /// Calls visit(SlotRow) for each row, on any threads.
  template <class Visit>
  void for_each_row(Jobs* jobs, Visit visit) const {
    constexpr std::size_t kParticlesPerJob = 1024;
    const std::size_t chunk = rows_.size() * kParticlesPerJob / particles_ + 1;
    parallel_chunks(jobs, rows_.size(), chunk, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) visit(rows_[i]);
    });
  }

 private:
  /// Turns the counts of the cells into their first slots, and lists the rows. Returns the slot
  /// after them.
  std::uint32_t lay_out_rows();

  std::size_t particles_ = 1;
  RowLayout layout_;
  Vector<SlotRow> rows_, old_rows_;
  Buffer<std::uint32_t> keys_, sorted_keys_, ranks_, sources_, starts_;
  Buffer<Window> windows_;
};

}  // namespace mote::interact
