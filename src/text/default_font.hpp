#pragma once

#include <string_view>

namespace mote::text {

/// The bytes of DejaVu Sans.
std::string_view default_font();

}  // namespace mote::text
