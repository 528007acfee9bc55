// The passes over all the words of a snapshot. The words may lie at any alignment.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/random.hpp"
#include "sim/storage/block_pool.hpp"

namespace mote::sim {

/// Each word is mixed with its index, and the results are added. So the parts may be added in any
/// order and with any number of lanes. The mix is a bijection, so a change of one word always
/// shows.
struct Checksum {
  static constexpr std::uint32_t kIndexFactor = 0x9e3779b9;
  static constexpr std::uint32_t kFirstFactor =
      0x7feb352d;  // these two are from Wellons' lowbias32
  static constexpr std::uint32_t kSecondFactor = 0x846ca68b;

  void add(std::size_t index, std::uint32_t word) {
    std::uint32_t x = word ^ static_cast<std::uint32_t>(index + 1) * kIndexFactor;
    x = (x ^ x >> 16) * kFirstFactor;
    x ^= x >> 15;
    low += x;
    x *= kSecondFactor;
    high += x ^ x >> 16;
  }

  [[nodiscard]] std::uint64_t value() const { return mix64(std::uint64_t{high} << 32 | low); }

  std::uint32_t low = 0;
  std::uint32_t high = 0;
};

struct WordKernels {
  /// Adds `count` words, of which the first has this index. It also copies them, unless `copy` is
  /// null.
  void (*add_to_checksum)(const void* words, std::size_t count, std::size_t index, Checksum& sum,
                          std::byte* copy);

  /// Whether each word, after `& mask`, is from `low` to `high` as an unsigned number.
  bool (*are_within)(const void* words, std::size_t count, std::uint32_t mask, std::uint32_t low,
                     std::uint32_t high);

  PackKernel pack;
};

WordKernels choose_word_kernels(Simd cap);

}  // namespace mote::sim
