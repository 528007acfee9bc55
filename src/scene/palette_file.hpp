#pragma once

#include <string_view>

#include "effect/effect_data.hpp"

namespace mote::scene {

/// Reads a GIMP palette, or a list with one hexadecimal colour on each line. Throws Error, with
/// the line in its message.
Palette parse_palette(std::string_view text);

}  // namespace mote::scene
