// Telling a file's format from its contents.
#pragma once

#include <cstdint>
#include <string_view>

namespace mote::foreign {

enum class Format : std::uint8_t { ours, binary_plist, xml, libgdx, pixi, particles_js, godot };

/// `text` is UTF-8 with no byte order mark. It need not be whole or well-formed.
Format format_of(std::string_view text);

}  // namespace mote::foreign
