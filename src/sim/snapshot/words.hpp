// A snapshot is a series of little-endian 32-bit words. These classes convert values to and from
// such words.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "base/portable_math.hpp"
#include "mote/world.hpp"
#include "sim/snapshot/word_kernel.hpp"

namespace mote::sim {

static_assert(std::endian::native == std::endian::little, "arrays are copied as they are");

/// It adds the words to a checksum, and stores them unless `to` is null. Without kernels, it only
/// counts them.
class WordWriter {
 public:
  WordWriter() = default;
  WordWriter(const WordKernels& kernels, std::byte* to) : to_(to), kernels_(&kernels) {}

  template <class... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

  void count(std::size_t items) { write(static_cast<std::uint32_t>(items)); }

  /// Appends items that are made of words and have no padding.
  template <class T>
  void append(std::span<const T> items) {
    put(size, items.data(), items.size_bytes() / 4);
    size += items.size_bytes() / 4;
  }

  /// Writes words at any index. The caller adds them to `size`.
  void put(std::size_t index, const void* words, std::size_t length) {
    if (only_counts()) return;
    kernels_->add_to_checksum(words, length, index, checksum,
                              to_ != nullptr ? to_ + 4 * index : nullptr);
  }

  [[nodiscard]] bool only_counts() const { return kernels_ == nullptr; }

  std::size_t size = 0;  ///< In words.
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
      if (to_ != nullptr) std::memcpy(to_ + 4 * size, &word, 4);
      if (kernels_ != nullptr) checksum.add(size, word);
      ++size;
    }
  }

  std::byte* to_ = nullptr;
  const WordKernels* kernels_ = nullptr;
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

  /// The bytes of the next `count` items. Empty if there are not that many.
  std::span<const std::byte> take(std::size_t count, std::size_t item_bytes) {
    if (!require(count <= rest_.size() / item_bytes)) return {};
    const std::span<const std::byte> taken = rest_.first(count * item_bytes);
    rest_ = rest_.subspan(taken.size());
    return taken;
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
      std::uint32_t word = 0;
      std::memcpy(&word, rest_.data(), 4);
      value = static_cast<T>(word);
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
