#include "interact/neighbors/grid_kernel.hpp"

#include "base/dispatch.hpp"
#include "interact/body_arrays.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "interact/neighbors/grid_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::HWY_NAMESPACE {
namespace {

RadiusSurvey survey(const Discs& discs, float least_host) {
  Floats smallest = splat(discs.radius[0]);
  Floats largest = smallest;
  std::size_t hosts = 0;
  for (std::size_t i = 0; i < discs.count; i += kLanes) {
    const Mask real = hn::FirstN(kFloats, std::min(discs.count - i, kLanes));
    const Floats radius =
        hn::IfThenElse(real, load_unaligned(discs.radius + i), splat(discs.radius[0]));
    smallest = hn::Min(smallest, radius);
    largest = hn::Max(largest, radius);
    hosts += hn::CountTrue(kFloats, hn::And(real, radius >= splat(least_host)));
  }
  return {hn::GetLane(hn::MinOfLanes(kFloats, smallest)),
          hn::GetLane(hn::MaxOfLanes(kFloats, largest)), hosts};
}

HWY_INLINE Words cell_of(Floats place) {
  // So far out, floats lie many cells apart, and their bits serve to tell them from each other.
  const auto far = hn::RebindMask(kWords, hn::Abs(place) > splat(0x1p30F));
  return hn::IfThenElse(far, as_words(place), to_words(hn::Floor(clamp_abs(place, 0x1p30F))));
}

void write_keys(const Discs& discs, const Lattice& lattice, std::size_t begin, std::size_t end,
                std::uint32_t* keys) {
  const Discs from = discs;
  const Lattice on = lattice;
  for (std::size_t i = begin; i < end; i += kLanes) {
    const Words cell = cell_of(load_unaligned(from.x + i) * splat(on.per_pixel)) +
                       cell_of(load_unaligned(from.y + i) * splat(on.per_pixel)) * splat(on.stride);
    const auto guest =
        hn::RebindMask(kWords, load_unaligned(from.radius + i) < splat(on.least_host));
    store(keys + i, (cell & splat(on.cells - 1)) + hn::IfThenElseZero(guest, splat(on.cells)));
  }
}

class Scanner {
 public:
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kRoom = kBatch + kNeighbourCap + 2 * kOvershoot;

  HWY_INLINE Scanner(const Scan& scan, std::size_t stripe, std::uint32_t* a, std::uint32_t* b)
      : scan_(scan), stripe_(stripe), a_(a), b_(b) {}

  /// A host meets the hosts ahead of it and below it, and the guests all round. False at the cap.
  HWY_INLINE bool visit(std::size_t host) {
    if (held_ >= kBatch) flush();
    host_ = host;
    const std::uint32_t cell = scan_.keys[host];
    const std::uint32_t stride = scan_.lattice.stride;
    const std::size_t cap = held_ + kNeighbourCap;
    const auto capped = [&](std::size_t begin, std::size_t end) HWY_ATTR {
      do {
        meet(begin, end);
      } while ((begin += kLanes) < end && held_ <= cap);
    };
    for_each_range(0, cell, 2, host + 1, capped);
    if (held_ <= cap) for_cells(0, cell + stride - 1, capped);
    if (held_ > cap) {
      held_ = cap;
      return false;
    }
    if (!scan_.has_guests) return true;
    for (const std::uint32_t middle : {cell - stride, cell, cell + stride}) {
      for_cells(scan_.lattice.cells, middle - 1, [&](std::size_t begin, std::size_t end) HWY_ATTR {
        for (; begin < end; begin += kLanes) {
          if (held_ >= kBatch) flush();
          meet(begin, end);
        }
      });
    }
    return true;
  }

  HWY_INLINE void flush() {
    if (held_ > 0) scan_.take(scan_.context, {stripe_, held_, a_, b_});
    held_ = 0;
  }

 private:
  /// The discs from `begin` to the end of `count` cells, which may wrap round the table.
  template <class Visit>
  HWY_INLINE void for_each_range(std::uint32_t table, std::uint32_t cell, std::uint32_t count,
                                 std::size_t begin, Visit visit) const {
    const std::uint32_t cells = scan_.lattice.cells;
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
    first &= scan_.lattice.cells - 1;
    for_each_range(table, first, 3, scan_.starts[table + first], visit);
  }

  /// Tests one vector of discs.
  HWY_INLINE void meet(std::size_t begin, std::size_t end) {
    const Discs& discs = scan_.discs;
    const Floats dx = load_unaligned(discs.x + begin) - splat(discs.x[host_]);
    const Floats dy = load_unaligned(discs.y + begin) - splat(discs.y[host_]);
    const Floats reach = load_unaligned(discs.radius + begin) + splat(discs.radius[host_]);
    const std::uint32_t real = (1U << std::min(end - begin, kLanes)) - 1;
    const std::uint32_t bits = mask_bits(dx * dx + dy * dy < reach * reach) & real;
    hn::StoreU(splat(static_cast<std::uint32_t>(host_)), kWords, a_ + held_);
    hn::StoreU(LaneCompactor(bits).lanes() + splat(static_cast<std::uint32_t>(begin)), kWords,
               b_ + held_);
    held_ += count_bits(bits);
  }

  const Scan scan_;
  const std::size_t stripe_;
  std::uint32_t* const a_;
  std::uint32_t* const b_;
  std::size_t host_ = 0;
  std::size_t held_ = 0;
};

std::size_t scan(const Scan& scan, std::size_t stripe, std::size_t begin, std::size_t end) {
  std::uint32_t a[Scanner::kRoom];
  std::uint32_t b[Scanner::kRoom];
  Scanner scanner(scan, stripe, a, b);
  std::size_t capped = 0;
  for (std::size_t host = begin; host < end; ++host) capped += scanner.visit(host) ? 0U : 1U;
  scanner.flush();
  return capped;
}

GridKernels kernels() { return {survey, write_keys, scan}; }

}  // namespace
}  // namespace mote::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote {

HWY_EXPORT(kernels);

GridKernels grid_kernels(Simd cap) { return choose(HWY_DISPATCH_TABLE(kernels), cap)(); }

}  // namespace mote
#endif
