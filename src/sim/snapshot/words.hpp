// A snapshot is a series of little-endian 32-bit words. These classes convert values to and from
// such words, and compute their checksum.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "base/portable_math.hpp"
#include "base/random.hpp"
#include "mote/world.hpp"

namespace mote::sim {

class Checksum {
 public:
  void add(std::uint32_t word) {
    sum_ = (sum_ ^ word) * 0x9e3779b97f4a7c15U;
    sum_ ^= sum_ >> 32;
  }
  [[nodiscard]] std::uint64_t value() const { return mix64(sum_); }

 private:
  std::uint64_t sum_ = kGolden;
};

class WordWriter {
 public:
  /// If `to` is null, it only counts bytes and computes the checksum.
  explicit WordWriter(std::byte* to) : to_(to) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  std::size_t bytes = 0;
  Checksum checksum;

 private:
  template <class T>
  void write(T value) {
    if constexpr (std::is_same_v<T, Vec2>) {
      (*this)(value.x, value.y);
    } else if constexpr (sizeof(T) == 8) {
      const auto bits = bit_cast<std::uint64_t>(value);
      (*this)(static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32));
    } else if constexpr (std::is_same_v<T, float>) {
      write(bit_cast<std::uint32_t>(value));
    } else {
      const auto word = static_cast<std::uint32_t>(value);
      checksum.add(word);
      if (to_ != nullptr) {
        const std::byte parts[] = {std::byte(word), std::byte(word >> 8), std::byte(word >> 16),
                                   std::byte(word >> 24)};
        std::memcpy(to_ + bytes, parts, 4);
      }
      bytes += 4;
    }
  }

  std::byte* to_;
};

/// Reading past the end gives zeros. The first error is kept in `result`.
class WordReader {
 public:
  explicit WordReader(std::span<const std::byte> bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (read(values), ...);
  }

  template <class T = std::uint32_t>
  T next() {
    T value{};
    read(value);
    return value;
  }

  bool require(bool condition, Restored error = Restored::damaged) {
    if (!condition && result == Restored::ok) result = error;
    return result == Restored::ok;
  }

  [[nodiscard]] std::size_t words_left() const { return rest_.size() / 4; }

  Restored result = Restored::ok;

 private:
  template <class T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, Vec2>) {
      (*this)(value.x, value.y);
    } else if constexpr (sizeof(T) == 8) {
      const std::uint64_t low = next();
      value = bit_cast<T>(low | std::uint64_t{next()} << 32);
    } else if constexpr (std::is_same_v<T, float>) {
      value = bit_cast<float>(next());
    } else if (rest_.size() >= 4) {
      const auto part = [&](std::size_t i) {
        return std::to_integer<std::uint32_t>(rest_[i]) << 8 * i;
      };
      value = static_cast<T>(part(0) | part(1) | part(2) | part(3));
      rest_ = rest_.subspan(4);
    } else {
      value = {};
      require(false);
    }
    if constexpr (std::is_floating_point_v<T>) require(std::isfinite(value));
  }

  std::span<const std::byte> rest_;
};

}  // namespace mote::sim
