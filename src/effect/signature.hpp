#pragma once

#include <cstdint>

#include "mote/effect.hpp"

namespace mote {

/// A hash of the keys that differ from their defaults, by name and in any order. Snapshots identify
/// effects by it, so it must not change when the format gains a key. Pixels are left out, since
/// those of text depend on the font's version.
std::uint64_t signature_of(const Effect& effect);

}  // namespace mote
