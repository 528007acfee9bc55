// How kernels use a RowGrid.

#if defined(MOTE_ROW_GRID_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MOTE_ROW_GRID_INL
#undef MOTE_ROW_GRID_INL
#else
#define MOTE_ROW_GRID_INL
#endif

#include <algorithm>
#include <cstring>

#include "base/simd-inl.hpp"
#include "interact/neighbors/row_grid.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {

using namespace mote::HWY_NAMESPACE;

HWY_INLINE Floats2 clamp_coordinates(Floats2 position) {
  return {clamp_abs(position.x, kGridRange), clamp_abs(position.y, kGridRange)};
}

/// The keys of clamped positions.
HWY_INLINE Words cell_keys(const RowLayout& layout, Floats2 position) {
  const auto fold = [](Floats coordinate, std::uint32_t first, std::uint32_t count) HWY_ATTR {
    const Words cell = to_words(hn::Floor(coordinate)) - splat(first);
    return (cell ^ hn::VecFromMask(kWords, hn::TestBit(cell, splat(count)))) & splat(count - 1);
  };
  const Floats column = position.x * splat(static_cast<float>(kCellsPerRadius));
  return fold(position.y, layout.first_row, layout.rows) * splat(layout.stride()) +
         fold(column, layout.first_column, layout.columns) +
         splat(layout.stride() + kCellsPerRadius);
}

/// Fills the unused slots after a row, and those before the first row.
HWY_INLINE void pad_row(SlotRow row, void* array, float value) {
  const auto fill = [&](std::size_t first) HWY_ATTR {
    for (std::size_t i = first; i < first + 16; i += kLanes) {
      const Floats values = splat(value);
      std::memcpy(static_cast<float*>(array) + i, &values, sizeof values);
    }
  };
  if (row.begin == RowGrid::kFirstSlot) fill(0);
  fill(row.end);
  fill((row.end + kSlotGroup - 1) / kSlotGroup * kSlotGroup);
}

/// An array of four-byte values, before and after a sort.
struct Permuted {
  const void* from;
  void* to;
};

/// Moves one row of some arrays into the order of the last sort, and pads it with zeros.
template <class... Arrays>
HWY_INLINE void permute_row(const RowTables& grid, SlotRow row, const Arrays... arrays) {
  const std::uint32_t* const sources = grid.sources;
  for (std::size_t i = row.begin; i < row.end; ++i) {
    const std::size_t source = sources[i];
    (std::memcpy(static_cast<float*>(arrays.to) + i,
                 static_cast<const float*>(arrays.from) + source, sizeof(float)),
     ...);
  }
  (pad_row(row, arrays.to, 0), ...);
}

HWY_NOINLINE inline void find_windows(const RowTables& grid, SlotRow row) {
  Window* windows = grid.windows + row.begin / kSlotGroup * 3;
  if (row.isolated) {
    std::fill_n(windows, (row.end - row.begin + kSlotGroup - 1) / kSlotGroup * 3, Window{});
    return;
  }
  // A particle's window begins at the first cell in its reach, and ends at the first beyond.
  constexpr std::size_t kSpan = 2 * kCellsPerRadius + 1;
  const std::size_t stride = grid.layout.stride();
  const std::size_t back = stride + kCellsPerRadius;
  const std::uint32_t* const keys = grid.sorted_keys;
  // Only the first lane counts: a vector has a minimum in one instruction, and a scalar has not.
  const hn::CappedTag<std::uint32_t, 4> tag;
  const auto one = hn::Set(tag, 1);
  for (std::size_t side = 0; side < 3; ++side) {
    const std::uint32_t* const starts = grid.starts + side * stride;
    const bool empty = starts[keys[row.begin] - back] == 0;
    Window* window = windows + side;
    const auto find = [&](std::size_t i, std::size_t lanes) HWY_ATTR {
      auto first = hn::Set(tag, 0xffffffff);
      auto end = hn::Zero(tag);
      auto lane = end;
      HWY_UNROLL(16)
      for (std::size_t n = 0; n < lanes; ++n, lane = lane + one) {
        const std::uint32_t* const cells = starts + (keys[i + n] - back);
        first = hn::Min(first, hn::LoadU(tag, cells) - lane);
        end = hn::Max(end, hn::LoadU(tag, cells + kSpan) - lane);
      }
      *window = empty ? Window{} : Window{hn::GetLane(first), hn::GetLane(end - first)};
      window += 3;
    };
    std::size_t i = row.begin;
    for (; i + kSlotGroup <= row.end; i += kSlotGroup) find(i, kSlotGroup);
    if (i < row.end) find(i, row.end - i);
  }
}

/// Calls visit(j) for each vector of slots that may hold neighbours of the vector at slot `i`. Each
/// particle meets itself too, and meets its neighbours in the order of their slots.
template <class Visit>
HWY_INLINE void for_each_neighbor(const RowTables& grid, std::size_t i, Visit visit) {
  const Window* const windows = grid.windows + i / kSlotGroup * 3;
  for (std::size_t side = 0; side < 3; ++side) {
    const Window window = windows[side];
    for (std::size_t j = window.first + i % kSlotGroup, end = j + window.count; j < end; ++j)
      visit(j);
  }
}

/// Two arrays that are indexed by slot.
struct SlotVectors {
  [[nodiscard]] HWY_INLINE Floats2 at(std::size_t i) const { return {load(x + i), load(y + i)}; }
  [[nodiscard]] HWY_INLINE Floats2 unaligned_at(std::size_t i) const {
    return {load_unaligned(x + i), load_unaligned(y + i)};
  }
  HWY_INLINE void set(std::size_t i, Floats2 value) const {
    store(x + i, value.x);
    store(y + i, value.y);
  }

  float* x;
  float* y;
};

}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
