#include "sim/snapshot/word_kernel.hpp"

#include <cstring>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/snapshot/word_kernel.cpp"
#include <hwy/foreach_target.h>

#include "base/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace mote::sim::HWY_NAMESPACE {
namespace {

using namespace mote::HWY_NAMESPACE;

HWY_INLINE std::uint32_t word_at(const void* words, std::size_t i) {
  std::uint32_t word = 0;
  std::memcpy(&word, static_cast<const char*>(words) + 4 * i, 4);
  return word;
}

HWY_INLINE Words words_at(const void* words, std::size_t i) {
#if HWY_TARGET == HWY_SCALAR
  return splat(word_at(words, i));
#else
  const hn::Repartition<std::uint8_t, decltype(kWords)> bytes;
  return hn::BitCast(kWords, hn::LoadU(bytes, static_cast<const std::uint8_t*>(words) + 4 * i));
#endif
}

HWY_INLINE void put_words(std::byte* to, std::size_t i, Words value) {
#if HWY_TARGET == HWY_SCALAR
  const std::uint32_t word = hn::GetLane(value);
  std::memcpy(to + 4 * i, &word, 4);
#else
  const hn::Repartition<std::uint8_t, decltype(kWords)> bytes;
  hn::StoreU(hn::BitCast(bytes, value), bytes, reinterpret_cast<std::uint8_t*>(to + 4 * i));
#endif
}

void add_to_checksum(const void* words, std::size_t count, std::size_t index, Checksum& sum,
                     std::byte* copy) {
  const Words index_factor = splat(Checksum::kIndexFactor);
  const Words key_step = splat(static_cast<std::uint32_t>(kLanes)) * index_factor;
  Words key = hn::Iota(kWords, static_cast<std::uint32_t>(index + 1)) * index_factor;
  Words low = hn::Zero(kWords);
  Words high = low;
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes, key = key + key_step) {
    Words x = words_at(words, i);
    if (copy != nullptr) put_words(copy, i, x);
    x = x ^ key;
    x = (x ^ hn::ShiftRight<16>(x)) * splat(Checksum::kFirstFactor);
    x = x ^ hn::ShiftRight<15>(x);
    low = low + x;
    x = x * splat(Checksum::kSecondFactor);
    high = high + (x ^ hn::ShiftRight<16>(x));
  }
  sum.low += hn::GetLane(hn::SumOfLanes(kWords, low));
  sum.high += hn::GetLane(hn::SumOfLanes(kWords, high));
  for (; i < count; ++i) {
    const std::uint32_t word = word_at(words, i);
    if (copy != nullptr) std::memcpy(copy + 4 * i, &word, 4);
    sum.add(index + i, word);
  }
}

// A word below `low` wraps round to a large difference.
bool are_within(const void* words, std::size_t count, std::uint32_t mask, std::uint32_t low,
                std::uint32_t high) {
  Words largest = hn::Zero(kWords);
  std::size_t i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    largest = hn::Max(largest, (words_at(words, i) & splat(mask)) - splat(low));
  }
  std::uint32_t result = hn::GetLane(hn::MaxOfLanes(kWords, largest));
  for (; i < count; ++i) result = std::max(result, (word_at(words, i) & mask) - low);
  return result <= high - low;
}

}  // namespace
}  // namespace mote::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace mote::sim {

HWY_EXPORT(add_to_checksum);
HWY_EXPORT(are_within);

WordKernels choose_word_kernels(Simd cap) {
  return {choose(HWY_DISPATCH_TABLE(add_to_checksum), cap),
          choose(HWY_DISPATCH_TABLE(are_within), cap), pack_kernel(cap)};
}

}  // namespace mote::sim
#endif
