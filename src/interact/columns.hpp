#pragma once

#include <array>
#include <cstddef>

#include "base/buffer.hpp"

namespace mote::interact {

/// Arrays of floats that a kernel reads side by side. Large allocations all begin at one offset in
/// their pages, and would compete for the same sets of the cache, so these are staggered.
template <std::size_t kCount>
class Columns {
 public:
  /// Growing discards the contents.
  void reserve_discard(std::size_t size) {
    for (Buffer<float>& buffer : buffers_) buffer.reserve_discard(size + kCount * kStagger);
  }

  [[nodiscard]] float* operator[](std::size_t i) const { return buffers_[i].data() + i * kStagger; }

 private:
  static constexpr std::size_t kStagger = 5 * kCacheLine / sizeof(float);

  std::array<Buffer<float>, kCount> buffers_;
};

}  // namespace mote::interact
