#pragma once

#include <cstdint>

#include "mote/effect.hpp"

namespace mote {

/// What snapshots identify an effect by. It must not change in later versions.
struct Signature {
  /// A hash of the keys that differ from their defaults, by name and in any order.
  std::uint64_t keys = 0;
  /// A hash of the images, but for text and sprites of the reserved textures: keys name those, and
  /// their pixels may differ between versions of a font or of mote. Any other built-in texture
  /// counts as a file, so its pixels must not change, or its old snapshots would not restore.
  std::uint64_t images = 0;

  friend bool operator==(const Signature&, const Signature&) = default;
};

Signature signature_of(const Effect& effect);

}  // namespace mote
