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

/// The largest output, in bytes, that is worth writing through the cache. A larger one would evict
/// what is needed next without staying there itself, and uses non-temporal stores.
std::size_t largest_cached_output();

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
