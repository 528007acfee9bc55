// Lookup tables and bit operations for lane masks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace mote {

/// For each mask of up to eight lanes, the indices of the lanes that are set, followed by zeros.
struct CompactionIndices {
  alignas(32) std::int32_t lanes[256][8] = {};

  constexpr CompactionIndices() {
    for (int mask = 0; mask < 256; ++mask) {
      int count = 0;
      for (int lane = 0; lane < 8; ++lane) {
        if (((mask >> lane) & 1) != 0) lanes[mask][count++] = lane;
      }
    }
  }
};
inline constexpr CompactionIndices kCompactionIndices;

/// The same for up to four lanes, as byte indices.
struct CompactionBytes {
  alignas(16) std::uint32_t lanes[16][4] = {};

  constexpr CompactionBytes() {
    for (int mask = 0; mask < 16; ++mask) {
      for (int lane = 0; lane < 4; ++lane) {
        lanes[mask][lane] =
            static_cast<std::uint32_t>(kCompactionIndices.lanes[mask][lane]) * 0x04040404U +
            0x03020100U;
      }
    }
  }
};
inline constexpr CompactionBytes kCompactionBytes;

constexpr std::size_t count_bits(std::uint32_t bits) {
  return static_cast<std::size_t>(std::popcount(bits));
}

/// Calls visit(i) for each set bit i, lowest first.
template <class Visit>
void for_each_bit(std::uint32_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace mote
