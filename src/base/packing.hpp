// Tables and bit tricks for working with masks of lanes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace mote {

/// For each mask of up to eight lanes, the numbers of the lanes that are set, then zeros.
struct PackingOrders {
  alignas(32) std::int32_t lanes[256][8] = {};

  constexpr PackingOrders() {
    for (int mask = 0; mask < 256; ++mask) {
      int count = 0;
      for (int lane = 0; lane < 8; ++lane) {
        if (((mask >> lane) & 1) != 0) lanes[mask][count++] = lane;
      }
    }
  }
};
inline constexpr PackingOrders kPackingOrders;

constexpr std::size_t count_bits(std::uint32_t bits) {
  return static_cast<std::size_t>(std::popcount(bits));
}

/// Calls visit(i) for each set bit i, lowest first.
template <class Visit>
void for_each_bit(std::uint32_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

}  // namespace mote
