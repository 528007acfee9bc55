#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mote/types.hpp"

namespace mote::binding {

/// #rgb, #rgba, #rrggbb, #rrggbbaa or a CSS name, in any case.
std::optional<Color> parse_color(std::string_view text);

/// "#rrggbbaa".
std::string format_color(Color color);

/// Why parse_color() made nothing of this text.
std::string describe_color_error(std::string_view text);

}  // namespace mote::binding
