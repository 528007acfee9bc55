// A hash table from colours to 32-bit values, small enough to stay in the cache.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "mote/types.hpp"

namespace mote::encode {

class ColorTable {
 public:
  /// Clears the table. Colours that differ only in each channel's lowest `blur` bits, 0 to 3, then
  /// share a value, except for the `exact` ones.
  void reset(int blur, std::array<Color, 2> exact) {
    for (const std::uint16_t slot : used_) slots_[slot] = {};
    used_.clear();
    blur_ = blur;
    blurred_bits_ = ((1U << blur) - 1) * 0x01010101U;
    exact_ = {opaque(exact[0]), opaque(exact[1])};
  }

  /// A new colour's value is 0. Alpha is ignored.
  std::uint32_t& operator[](Color color) {
    std::uint32_t key = opaque(color);
    if (key != exact_[0] && key != exact_[1]) {
      // The low bits repeat the high ones, so that 0 and 255 stay as they are.
      key = (key & ~blurred_bits_) | (key >> (8 - blur_) & blurred_bits_);
    }
    auto slot = static_cast<std::uint16_t>(key * 0x9e3779b1U >> 16);
    for (; slots_[slot].key != key; ++slot) {
      if (slots_[slot].key != 0) continue;
      slots_[slot].key = key;
      used_.push_back(slot);
      break;
    }
    return slots_[slot].value;
  }

  /// Whether the table needs more blur, which never happens at 3. When this becomes true, 20,000
  /// more colours still fit.
  [[nodiscard]] bool nearly_full() const { return used_.size() > 40'000; }

  /// Calls visit(color, value) in insertion order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const std::uint16_t slot : used_) {
      visit(std::bit_cast<Color>(slots_[slot].key), slots_[slot].value);
    }
  }

 private:
  struct Slot {
    std::uint32_t key = 0;  // an opaque colour, or 0 if free
    std::uint32_t value = 0;
  };

  static std::uint32_t opaque(Color color) {
    return std::bit_cast<std::uint32_t>(color) | std::bit_cast<std::uint32_t>(Color{0, 0, 0, 255});
  }

  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << 16);
  std::vector<std::uint16_t> used_;
  int blur_ = 0;
  std::uint32_t blurred_bits_ = 0;
  std::array<std::uint32_t, 2> exact_{};
};

}  // namespace mote::encode
