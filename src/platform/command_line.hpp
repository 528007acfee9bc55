// Windows passes a program one string, which the program splits into arguments again.
#pragma once

#include <string>
#include <string_view>

namespace mote::platform {

/// Quotes text so that the C runtime reads it back as one argument, and expands no wildcard in it.
std::string quote_windows_argument(std::string_view text);

}  // namespace mote::platform
