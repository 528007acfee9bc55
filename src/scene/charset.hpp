#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mote::scene {

/// `encoding` is UTF-16 or UTF-32, with LE or BE, or windows-1252. Empty if the bytes are not that.
std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

}  // namespace mote::scene
