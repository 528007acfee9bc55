#pragma once

#include <cstring>
#include <vector>

#include "mote/world.hpp"
#include "sim/snapshot/snapshot.hpp"

namespace mote::test {

using Bytes = std::vector<std::byte>;

inline Bytes save(const World& world) {
  Bytes bytes(world.save({}));
  bytes.resize(world.save(bytes));
  return bytes;
}

/// Corrects the checksum of a snapshot that has been altered.
inline void seal(Bytes& bytes) {
  const std::size_t body = bytes.size() - sim::kChecksumBytes;
  const std::uint64_t sum =
      sim::snapshot_checksum({bytes.data(), body}, sim::choose_word_kernels(Simd::scalar));
  std::memcpy(&bytes[body], &sum, sizeof sum);
}

}  // namespace mote::test
