#include "interact/neighbors/grid_kernel.hpp"

#include <bit>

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

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
/// Joins the lower halves of the vectors at two addresses.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_halves(Tag tag, const float* lower, const float* upper) {
  const hn::Half<Tag> half;
  return hn::Combine(tag, hn::LoadU(half, upper), hn::LoadU(half, lower));
}
#endif

/// Whether the discs mostly have few others in three cells, by a sample. It only changes the speed.
bool are_sparse(const PairScan& scan, std::size_t begin, std::size_t end) {
  constexpr std::size_t kSamples = 8;
  std::size_t sum = 0;
  for (std::size_t i = 0; i < kSamples && begin < end; ++i) {
    const std::uint32_t cell =
        std::min(scan.keys[begin + (end - begin) * i / kSamples], scan.layout.cells - 3);
    sum += scan.starts[cell + 3] - scan.starts[cell];
  }
  return sum < kSamples * kLanes / 2;
}

class Scanner {
 public:
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kCapacity = kBatch + kMaxNeighbors + 2 * kArrayPadding;

  HWY_INLINE Scanner(const PairScan& scan, std::size_t stripe) : scan_(scan), stripe_(stripe) {}

  /// Tests a large disc against the large ones after it and in the next row, and against the small
  /// ones all around. Returns false if it reached kMaxNeighbors.
  HWY_INLINE bool visit(std::size_t disc) {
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
          flush_if_full();
          test_vector(begin, end);
        }
      });
    }
    return true;
  }

  /// The same for discs from `disc` on, in half the instructions, where there are no small ones.
  /// Returns the first that it leaves: at a full batch, in a crowd, or where the table wraps round.
  /// With `sparse`, one vector tests both ranges of a disc if each fits in half of it.
  HWY_NOINLINE std::size_t visit_plain(std::size_t disc, std::size_t end,
                                       [[maybe_unused]] bool sparse) {
    const Discs discs = scan_.discs;
    const std::uint32_t* const keys = scan_.keys;
    const std::uint32_t* const own_ends = scan_.starts + 2;
    const std::uint32_t* const next_row = scan_.starts + scan_.layout.stride - 1;
    const std::size_t last_cell = scan_.layout.cells - scan_.layout.stride - 2;
    std::size_t count = count_;
    Words index = splat(static_cast<std::uint32_t>(disc));
    for (; disc < end && count < kBatch; ++disc) {
      const std::size_t cell = keys[disc];
      if (cell > last_cell) break;
      const std::size_t beside = own_ends[cell] - disc - 1;
      const std::size_t below = next_row[cell + 3] - next_row[cell];
      if (beside + below >= kMaxNeighbors) break;
      const Floats2 at{splat(discs.x[disc]), splat(discs.y[disc])};
      const Floats radius = splat(discs.radius[disc]);
      const auto test = [&](std::size_t first, Words firsts, std::size_t left) HWY_ATTR {
        for (;; first += kLanes, left -= kLanes) {
          const Floats2 offset =
              subtract(at, {load_unaligned(discs.x + first), load_unaligned(discs.y + first)});
          const Floats reach = load_unaligned(discs.radius + first) + radius;
          const std::uint64_t bits =
              mask_bits(dot(offset, offset) < reach * reach) & ((std::uint64_t{1} << left) - 1);
          hn::StoreU(index, kWords, a_ + count);
          hn::StoreU(LaneCompactor(static_cast<std::uint32_t>(bits)).lanes() + firsts, kWords,
                     b_ + count);
          count += static_cast<std::size_t>(std::popcount(bits));
          if (HWY_LIKELY(left <= kLanes)) return;
          firsts = firsts + splat(std::uint32_t{kLanes});
        }
      };
      const Words after = index + splat(1U);
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
      constexpr std::uint32_t kHalf = kLanes / 2;
      if (std::max(beside, below) < (sparse ? kHalf + 1 : 0)) {
        const auto both = [&](const float* column) HWY_ATTR {
          return load_halves(kFloats, column + disc + 1, column + next_row[cell]);
        };
        const Floats2 offset = subtract(at, {both(discs.x), both(discs.y)});
        const Floats reach = both(discs.radius) + radius;
        const std::uint32_t valid = ((1U << beside) - 1) | ((1U << below) - 1) << kHalf;
        const std::uint32_t bits = mask_bits(dot(offset, offset) < reach * reach) & valid;
        const Words lanes = LaneCompactor(bits).lanes();
        const auto upper = hn::TestBit(lanes, splat(kHalf));
        hn::StoreU(index, kWords, a_ + count);
        hn::StoreU(lanes + hn::IfThenElse(upper, splat(next_row[cell]) - splat(kHalf), after),
                   kWords, b_ + count);
        count += count_bits(bits);
        index = after;
        continue;
      }
#endif
      test(disc + 1, after, beside);
      test(next_row[cell], splat(next_row[cell]), below);
      index = after;
    }
    count_ = count;
    return disc;
  }

  HWY_INLINE void flush_if_full() {
    if (count_ >= kBatch) flush();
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
  std::size_t disc_ = 0;
  std::size_t count_ = 0;
  std::uint32_t a_[kCapacity];
  std::uint32_t b_[kCapacity];
};

std::size_t scan(const PairScan& scan, std::size_t stripe, std::size_t begin, std::size_t end) {
  Scanner scanner(scan, stripe);
  const bool sparse = are_sparse(scan, begin, end);
  std::size_t capped = 0;
  for (std::size_t disc = begin; disc < end; ++disc) {
    if (!scan.has_small) disc = scanner.visit_plain(disc, end, sparse);
    if (disc == end) break;
    scanner.flush_if_full();
    capped += scanner.visit(disc) ? 0U : 1U;
  }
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
