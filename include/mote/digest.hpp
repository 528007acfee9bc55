// A hash of an effect, for checking whether cached pictures are still valid.
#pragma once

#include <cstdint>

#include "mote/api.h"
#include "mote/effect.hpp"

namespace mote {

/// Changes with any key, and with any pixel of the effect's images. It may differ between versions.
MOTE_API std::uint64_t digest_of(const Effect& effect);

}  // namespace mote
