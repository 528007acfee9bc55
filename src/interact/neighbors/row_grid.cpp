#include "interact/neighbors/row_grid.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

namespace mote::interact {
namespace {

// Cells are visited in runs of this many, most of which are empty.
constexpr std::uint32_t kCellRun = 16;

bool are_empty(const std::uint32_t* run) {
  std::uint64_t words[kCellRun / 2];
  std::memcpy(words, run, sizeof words);
  return std::accumulate(std::begin(words), std::end(words), std::uint64_t{0}, std::bit_or()) == 0;
}

std::size_t max_grid_rows(std::size_t particles) { return std::bit_ceil(particles / 32 + 32); }
std::size_t max_grid_cells(std::size_t particles) { return 12 * particles + 4096; }

/// Where a row may begin after one that ends at this slot.
std::uint32_t next_row_slot(std::uint32_t end) { return (end + 31) / 16 * 16; }

/// The first cell and the number of cells along one axis.
std::pair<std::uint32_t, std::uint32_t> cells_covering(const float* positions, std::size_t count,
                                                       float cells_per_radius) {
  auto low = static_cast<std::int32_t>(positions[0] * cells_per_radius);
  std::int32_t high = low;
  for (std::size_t i = 0; i < count; ++i) {
    const auto cell = static_cast<std::int32_t>(positions[i] * cells_per_radius);
    low = std::min(low, cell);
    high = std::max(high, cell);
  }
  // The whole of kGridRange has more cells than std::bit_ceil can round up.
  const std::int64_t cells = std::min<std::int64_t>(std::int64_t{high} - low + 2, 1 << 30);
  return {static_cast<std::uint32_t>(low - 1), static_cast<std::uint32_t>(cells)};
}

}  // namespace

std::size_t RowGrid::slots_for(std::size_t particles) {
  return particles + 32 * (std::min(max_grid_rows(particles), particles) + 3);
}

void RowGrid::reserve(std::size_t particles) {
  const std::size_t slots = slots_for(particles);
  for (Buffer<std::uint32_t>* array : {&keys_, &sorted_keys_, &ranks_, &sources_}) {
    array->reserve_discard(slots);
  }
  windows_.reserve_discard(3 * (slots / kSlotGroup + 1));
  starts_.reserve_discard(4 * max_grid_cells(particles));  // with the spare rows and cells
  rows_.reserve(max_grid_rows(particles) + 1);
  old_rows_.reserve(max_grid_rows(particles) + 1);
}

void RowGrid::reset(std::size_t particles, const float* x, const float* y) {
  particles_ = std::max<std::size_t>(particles, 1);
  rows_.assign(1, {kFirstSlot, kFirstSlot + static_cast<std::uint32_t>(particles), true});

  const auto [left, columns] = cells_covering(x + kFirstSlot, particles, kCellsPerRadius);
  const auto [top, rows] = cells_covering(y + kFirstSlot, particles, 1);
  layout_ = {left, top, std::max(std::bit_ceil(columns), kCellRun),
             std::min(std::bit_ceil(rows), static_cast<std::uint32_t>(max_grid_rows(particles)))};
  // Pools are wide and shallow, so the grid keeps that shape.
  while (std::uint64_t{layout_.columns} * layout_.rows > max_grid_cells(particles)) {
    (layout_.columns > 16 * layout_.rows ? layout_.columns : layout_.rows) /= 2;
  }
}

std::uint32_t RowGrid::lay_out_rows() {
  const std::uint32_t stride = layout_.stride();
  std::uint32_t slot = kFirstSlot;
  for (std::uint32_t row = 1; row <= layout_.rows; ++row) {
    std::uint32_t* const cells = starts_.data() + std::size_t{row} * stride;
    std::uint32_t* const end = cells + stride;
    std::uint32_t* run = cells;
    while (run < end && are_empty(run)) run += kCellRun;
    if (run == end) continue;  // its cells keep the slot 0, which marks an empty row
    const std::uint32_t begin = slot;
    std::fill(cells, run, slot);
    for (; run < end; run += kCellRun) {
      if (are_empty(run)) {
        std::fill_n(run, kCellRun, slot);
        continue;
      }
      for (std::size_t i = 0; i < kCellRun; ++i) {
        slot += std::min(std::exchange(run[i], slot), kMaxPerCell);
      }
    }
    rows_.push_back({begin, slot});
    slot = next_row_slot(slot);
  }
  return slot;
}

std::size_t RowGrid::sort() {
  std::uint32_t* const starts = starts_.data();
  const std::uint32_t* const keys = keys_.data();
  std::uint32_t* const ranks = ranks_.data();
  std::uint32_t* const sources = sources_.data();
  std::fill_n(starts, std::size_t{layout_.rows + 2} * layout_.stride(), 0);
  rows_.swap(old_rows_);
  rows_.clear();
  for (const SlotRow row : old_rows_) {
    for (std::size_t i = row.begin; i < row.end; ++i) ranks[i] = starts[keys[i]]++;
  }
  const std::uint32_t first_isolated = lay_out_rows();
  std::uint32_t end = first_isolated;
  std::uint32_t* const sorted_keys = sorted_keys_.data();
  for (const SlotRow row : old_rows_) {
    for (std::uint32_t i = row.begin; i < row.end; ++i) {
      const std::uint32_t key = keys[i];
      const std::uint32_t slot = ranks[i] < kMaxPerCell ? starts[key] + ranks[i] : end++;
      sources[slot] = i;
      sorted_keys[slot] = key;
    }
  }
  if (end > first_isolated) rows_.push_back({first_isolated, end, true});
  for (const SlotRow row : rows_) std::fill_n(sources + row.end, kSlotGroup, kFirstSlot);
  return end - first_isolated;
}

RowTables RowGrid::tables() const {
  return {layout_,         keys_.data(),   sorted_keys_.data(),
          sources_.data(), starts_.data(), windows_.data()};
}

}  // namespace mote::interact
