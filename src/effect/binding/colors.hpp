#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mote/types.hpp"

namespace mote::scene {

/// #rgb, #rgba, #rrggbb, #rrggbbaa or a CSS name, in any case.
std::optional<Color> parse_color(std::string_view text);

/// Why parse_color() made nothing of this text.
std::string why_no_color(std::string_view text);

}  // namespace mote::scene
