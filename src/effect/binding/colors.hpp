#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "mote/types.hpp"

namespace mote::binding {

/// Parses #rgb, #rgba, #rrggbb, #rrggbbaa or a CSS name, ignoring case.
std::optional<Color> parse_color(std::string_view text);

/// Formats as "#rrggbbaa".
std::string format_color(Color color);

/// The error message for text that parse_color() rejects.
std::string describe_color_error(std::string_view text);

}  // namespace mote::binding
