// Seeded random values, the same on every platform.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>

#include "effect/effect_data.hpp"

namespace mote::test {

// The standard fixes this engine's output, but not that of its distributions. Each statement draws
// once, or within braces, since the order of a call's arguments is not fixed either.
class RandomValues {
 public:
  explicit RandomValues(std::uint64_t seed) : engine_(seed) {}

  double real(double low, double high) {
    return low + (high - low) * (static_cast<double>(engine_() >> 11) * 0x1p-53);
  }
  int whole(int low, int high) { return static_cast<int>(std::floor(real(low, high + 1))); }
  bool maybe(double chance) { return real(0, 1) < chance; }
  Pair pair(double limit) { return {real(-limit, limit), real(-limit, limit)}; }
  std::uint8_t byte() { return static_cast<std::uint8_t>(whole(0, 255)); }
  Color color() { return {byte(), byte(), byte(), byte()}; }
  Color opaque_color() { return {byte(), byte(), byte(), 255}; }

  template <class Enum>
  Enum one_of(int count) {
    return static_cast<Enum>(whole(0, count - 1));
  }

  Range range(double low, double high) {
    const double a = real(low, high);
    return {a, maybe(0.3) ? a : real(a, high)};
  }

  Range counts(int low, int high) {
    const Range drawn = range(low, high + 1);
    return {std::floor(drawn.low), std::floor(drawn.high)};
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace mote::test
