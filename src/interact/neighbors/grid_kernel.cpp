#include "interact/neighbors/grid_kernel.hpp"

#include "base/dispatch.hpp"
#include "interact/body_arrays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/neighbors/grid_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::interact::HWY_NAMESPACE {
namespace {

using namespace mote::HWY_NAMESPACE;

RadiusStats radius_stats(const Discs& discs, float min_large_radius) {
  Floats smallest = splat(discs.radius[0]);
  Floats largest = smallest;
  std::size_t large_count = 0;
  for (std::size_t i = 0; i < discs.count; i += kLanes) {
    const Mask valid = hn::FirstN(kFloats, std::min(discs.count - i, kLanes));
    const Floats radius =
        hn::IfThenElse(valid, load_unaligned(discs.radius + i), splat(discs.radius[0]));
    smallest = hn::Min(smallest, radius);
    largest = hn::Max(largest, radius);
    large_count += hn::CountTrue(kFloats, hn::And(valid, radius >= splat(min_large_radius)));
  }
  return {hn::GetLane(hn::MinOfLanes(kFloats, smallest)),
          hn::GetLane(hn::MaxOfLanes(kFloats, largest)), large_count};
}

HWY_INLINE Words cell_of(Floats position) {
  // This far out, neighbouring floats are many cells apart, so their bits serve as the cell.
  const auto far = hn::RebindMask(kWords, hn::Abs(position) > splat(0x1p30F));
  return hn::IfThenElse(far, as_words(position), to_words(hn::Floor(clamp_abs(position, 0x1p30F))));
}

void write_keys(const Discs& discs, const GridLayout& layout, std::size_t begin, std::size_t end,
                std::uint32_t* keys) {
  const Discs from = discs;
  const GridLayout on = layout;
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Words cell = cell_of(load_unaligned(from.x + i) * splat(on.per_pixel)) +
                       cell_of(load_unaligned(from.y + i) * splat(on.per_pixel)) * splat(on.stride);
    const auto is_small =
        hn::RebindMask(kWords, load_unaligned(from.radius + i) < splat(on.min_large_radius));
    store(keys + i, (cell & splat(on.cells - 1)) + hn::IfThenElseZero(is_small, splat(on.cells)));
  }
}

class Scanner {
 public:
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kCapacity = kBatch + kMaxNeighbors + 2 * kArrayPadding;

  HWY_INLINE Scanner(const PairScan& scan, std::size_t stripe, std::uint32_t* a, std::uint32_t* b)
      : scan_(scan), stripe_(stripe), a_(a), b_(b) {}

  /// Tests a large disc against the large ones after it and in the next row, and against the small
  /// ones all around. Returns false if it reached kMaxNeighbors.
  HWY_INLINE bool visit(std::size_t disc) {
    if (count_ >= kBatch) flush();
    disc_ = disc;
    const std::uint32_t cell = scan_.keys[disc];
    const std::uint32_t stride = scan_.layout.stride;
    const std::size_t cap = count_ + kMaxNeighbors;
    const auto capped = [&](std::size_t begin, std::size_t end) HWY_ATTR {
      do {
        test_vector(begin, end);
      } while ((begin += kLanes) < end && count_ <= cap);
    };
    for_each_range(0, cell, 2, disc + 1, capped);
    if (count_ <= cap) for_cells(0, cell + stride - 1, capped);
    if (count_ > cap) {
      count_ = cap;
      return false;
    }
    if (!scan_.has_small) return true;
    for (const std::uint32_t middle : {cell - stride, cell, cell + stride}) {
      for_cells(scan_.layout.cells, middle - 1, [&](std::size_t begin, std::size_t end) HWY_ATTR {
        for (; begin < end; begin += kLanes) {
          if (count_ >= kBatch) flush();
          test_vector(begin, end);
        }
      });
    }
    return true;
  }

  HWY_INLINE void flush() {
    if (count_ > 0) scan_.callback(scan_.context, {stripe_, count_, a_, b_});
    count_ = 0;
  }

 private:
  /// The discs from `begin` to the end of `count` cells, which may wrap round the table.
  template <class Visit>
  HWY_INLINE void for_each_range(std::uint32_t table, std::uint32_t cell, std::uint32_t count,
                                 std::size_t begin, Visit visit) const {
    const std::uint32_t cells = scan_.layout.cells;
    const std::uint32_t* const starts = scan_.starts + table;
    std::uint32_t end = cell + count;
    if (HWY_UNLIKELY(end > cells)) {
      visit(begin, starts[cells]);
      begin = starts[0];
      end -= cells;
    }
    visit(begin, starts[end]);
  }

  template <class Visit>
  HWY_INLINE void for_cells(std::uint32_t table, std::uint32_t first, Visit visit) const {
    first &= scan_.layout.cells - 1;
    for_each_range(table, first, 3, scan_.starts[table + first], visit);
  }

  /// Tests one vector of discs.
  HWY_INLINE void test_vector(std::size_t begin, std::size_t end) {
    const Discs& discs = scan_.discs;
    const Floats dx = load_unaligned(discs.x + begin) - splat(discs.x[disc_]);
    const Floats dy = load_unaligned(discs.y + begin) - splat(discs.y[disc_]);
    const Floats reach = load_unaligned(discs.radius + begin) + splat(discs.radius[disc_]);
    const std::uint32_t valid = (1U << std::min(end - begin, kLanes)) - 1;
    const std::uint32_t bits = mask_bits(dx * dx + dy * dy < reach * reach) & valid;
    hn::StoreU(splat(static_cast<std::uint32_t>(disc_)), kWords, a_ + count_);
    hn::StoreU(LaneCompactor(bits).lanes() + splat(static_cast<std::uint32_t>(begin)), kWords,
               b_ + count_);
    count_ += count_bits(bits);
  }

  const PairScan scan_;
  const std::size_t stripe_;
  std::uint32_t* const a_;
  std::uint32_t* const b_;
  std::size_t disc_ = 0;
  std::size_t count_ = 0;
};

std::size_t scan(const PairScan& scan, std::size_t stripe, std::size_t begin, std::size_t end) {
  std::uint32_t a[Scanner::kCapacity];
  std::uint32_t b[Scanner::kCapacity];
  Scanner scanner(scan, stripe, a, b);
  std::size_t capped = 0;
  for (std::size_t disc = begin; disc < end; ++disc) capped += scanner.visit(disc) ? 0U : 1U;
  scanner.flush();
  return capped;
}

GridKernels kernels() { return {radius_stats, write_keys, scan}; }

}  // namespace
}  // namespace mote::interact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::interact {

HWY_EXPORT(kernels);

GridKernels grid_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote::interact
#endif
