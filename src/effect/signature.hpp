#pragma once

#include <cstdint>

#include "mote/effect.hpp"

namespace mote {

/// What snapshots identify an effect by. It must not change in later versions.
struct Signature {
  /// A hash of the keys that differ from their defaults, by name and in any order.
  std::uint64_t keys = 0;
  /// A hash of the images that come from files or from the builder. Text and built-in textures are
  /// named by keys, and their pixels may differ between versions of a font or of mote.
  std::uint64_t images = 0;
};

Signature signature_of(const Effect& effect);

/// False if no snapshot can have been made of this effect.
bool may_be_in_snapshot(const Effect& effect);

}  // namespace mote
