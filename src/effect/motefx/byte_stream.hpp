// The primitives of a compiled effect. Numbers are little-endian, as on every machine that mote
// runs on, and counts and indices are unsigned LEB128.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/error.hpp"

namespace mote::motefx {

class ByteWriter {
 public:
  static constexpr bool kReads = false;

  /// `value` must have no padding.
  template <class T>
  void plain(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  template <class T>
  void enumerator(T value, std::size_t /*count*/) {
    bytes += static_cast<char>(value);
  }

  void index(std::size_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
  }

  std::size_t count(std::size_t value, std::size_t /*limit*/) {
    index(value);
    return value;
  }

  void text(std::string_view value) {
    index(value.size());
    bytes += value;
  }

  std::string bytes;
};

/// After its first failure it has no bytes left, and reads zeros.
class ByteReader {
 public:
  static constexpr bool kReads = true;

  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  /// Returns all of them, or none.
  std::string_view take(std::size_t size) {
    if (size > rest_.size()) {
      fail("a value runs past the end");
      return {};
    }
    const std::string_view taken(rest_.data(), size);
    rest_.remove_prefix(size);
    return taken;
  }

  template <class T>
  void plain(T& value) {
    const std::string_view bytes = take(sizeof value);
    if (!bytes.empty()) std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof value);
  }

  template <class T>
  void enumerator(T& value, std::size_t count) {
    std::uint8_t number = 0;
    plain(number);
    if (number >= count) return fail("a choice is out of range");
    value = static_cast<T>(number);
  }

  /// It is under 2^31.
  void index(std::uint32_t& value) {
    value = 0;
    for (int shift = 0; shift <= 28; shift += 7) {
      std::uint8_t byte = 0;
      plain(byte);
      if (shift == 28 && byte > 7) break;
      value |= (byte & 0x7fU) << shift;
      if (byte < 0x80) return;
    }
    value = 0;
    fail("a count is too large");
  }

  /// Of items that each take at least a byte.
  std::size_t count(std::size_t /*unused*/, std::size_t limit) {
    std::uint32_t value = 0;
    index(value);
    if (value <= std::min(limit, rest_.size())) return value;
    fail("a list is too long");
    return 0;
  }

  std::string_view text() { return take(count(0, rest_.size())); }
  void text(std::string& value) { value = text(); }

  void fail(std::string_view cause) {
    if (!failure_) failure_ = cause;
    rest_ = {};
  }

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] const Failure& failure() const { return failure_; }

 private:
  std::string_view rest_;
  Failure failure_;
};

}  // namespace mote::motefx
