#pragma once

#include <cstdint>

namespace mote::test {

inline constexpr std::uint64_t kFnvStart = 0xcbf29ce484222325U;

/// FNV-1a, of any range of bytes.
std::uint64_t fnv1a(const auto& bytes, std::uint64_t sum = kFnvStart) {
  for (const auto byte : bytes) sum = (sum ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3U;
  return sum;
}

}  // namespace mote::test
