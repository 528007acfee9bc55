// Integer serialisation for file headers.
#pragma once

#include <cstdint>
#include <string>

namespace mote {

template <class Number>
std::string little_endian(Number value, int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) {
    bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * i) & 0xff);
  }
  return bytes;
}

template <class Number>
std::string big_endian(Number value, int count) {
  const std::string bytes = little_endian(value, count);
  return {bytes.rbegin(), bytes.rend()};
}

}  // namespace mote
