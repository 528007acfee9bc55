#include "interact/neighbors/counting_sort.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>

#include "base/parallel.hpp"

namespace mote::interact {
namespace {

constexpr std::size_t kBins = 32;
constexpr std::size_t kChunks = 16;

// Beyond this, the counts fall out of L2, and sorting bin by bin is quicker even on one thread.
constexpr std::size_t kMaxCachedBuckets = std::size_t{1} << 19;

}  // namespace

void CountingSort::reserve(std::size_t items, std::size_t buckets) {
  order_.reserve_discard(items);
  binned_.reserve_discard(items);
  starts_.reserve_discard(buckets + 1);
}

template <class ItemAt>
void CountingSort::sort_part(std::size_t begin, std::size_t end, std::size_t first_key,
                             std::size_t end_key, ItemAt item_at) {
  std::uint32_t* const starts = starts_.data();
  std::uint32_t* const order = order_.data();
  std::fill(starts + first_key, starts + end_key, 0);
  HWY_UNROLL(4)
  for (std::size_t i = begin; i < end; ++i) ++starts[item_at(i).key];
  auto sum = static_cast<std::uint32_t>(begin);
  HWY_UNROLL(8)
  for (std::size_t key = first_key; key < end_key; ++key) starts[key] = sum += starts[key];
  for (std::size_t i = end; i-- > begin;) {
    const Item item = item_at(i);
    order[--starts[item.key]] = item.index;
  }
}

void CountingSort::sort(const std::uint32_t* keys, std::size_t count, std::size_t buckets,
                        Jobs* jobs) {
  const auto unsorted = [keys](std::size_t i) {
    return Item{keys[i], static_cast<std::uint32_t>(i)};
  };
  starts_[buckets] = static_cast<std::uint32_t>(count);
  if (jobs == nullptr && buckets <= kMaxCachedBuckets) {
    return sort_part(0, count, 0, buckets, unsorted);
  }

  // Partition the items into bins by the top bits of their keys, and then sort each bin.
  unsigned shift = 0;
  while ((buckets - 1) >> shift >= kBins) ++shift;
  struct alignas(kCacheLine) Offsets : std::array<std::uint32_t, kBins> {};
  std::array<Offsets, kChunks> offsets{};
  const auto for_each_item = [&](auto visit) {
    parallel_for(jobs, kChunks, [&](std::size_t chunk) {
      Offsets own = offsets[chunk];
      const std::size_t end = count * (chunk + 1) / kChunks;
      for (std::size_t i = count * chunk / kChunks; i < end; ++i) visit(i, own[keys[i] >> shift]++);
      offsets[chunk] = own;
    });
  };
  for_each_item([](std::size_t /*item*/, std::uint32_t /*place*/) {});
  std::uint32_t sum = 0;
  for (std::size_t bin = 0; bin < kBins; ++bin) {
    for (Offsets& chunk : offsets) chunk[bin] = (sum += chunk[bin]) - chunk[bin];
  }
  Item* const binned = binned_.data();
  for_each_item([&](std::size_t i, std::uint32_t position) { binned[position] = unsorted(i); });

  const Offsets& ends = offsets.back();
  parallel_for(jobs, ((buckets - 1) >> shift) + 1, [&](std::size_t bin) {
    sort_part(bin == 0 ? 0 : ends[bin - 1], ends[bin], bin << shift,
              std::min((bin + 1) << shift, buckets), [binned](std::size_t i) { return binned[i]; });
  });
}

}  // namespace mote::interact
