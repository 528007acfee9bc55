#pragma once

#include <optional>
#include <string_view>

namespace mote::scene {

/// Parses the whole text as a number in C's decimal notation, correctly rounded and in any locale.
/// The result may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);

}  // namespace mote::scene
