// SIMD dispatch: picks one of the builds of a Highway kernel. Highway's own choice is global and is
// shared with any other user of it in the process, so mote stores its choice in each object.
#pragma once

#include <hwy/targets.h>

#include <cstddef>
#include <cstdint>

#include "mote/execution.hpp"

namespace mote {

/// The Highway targets that were built, that this machine has, and that `cap` allows.
std::int64_t allowed_targets(Simd cap);

/// An output of more bytes would evict what is needed next, without staying in the cache itself.
inline constexpr std::size_t kLargestCachedOutput = std::size_t{8} << 20;

/// Whether non-temporal stores write such an output faster than prefetched ordinary ones.
bool has_fast_streaming_stores();

/// The best allowed entry of a table made by HWY_EXPORT.
template <class Function, std::size_t kSize>
Function choose(const Function (&table)[kSize], [[maybe_unused]] Simd cap) {
  if constexpr (kSize == 1) {
    return table[0];
  } else {
    hwy::ChosenTarget chosen;
    chosen.Update(allowed_targets(cap));
    return table[chosen.GetIndex()];
  }
}

}  // namespace mote
