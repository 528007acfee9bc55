#pragma once

#include <string_view>

#include "effect/effect_data.hpp"

namespace mote::motefx {

/// Reads bytes that load_compiled() has accepted or that save_compiled() made. It calls none of the
/// checks, so a web page that plays a built-in effect need not download them.
EffectData read_trusted(std::string_view bytes);

}  // namespace mote::motefx
