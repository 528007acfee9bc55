// Detects from a file's contents whether it is a scene or another tool's effect.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace mote::scene {

/// `particles_js` includes tsParticles, which grew out of it.
enum class Format : std::uint8_t { mote, binary_plist, xml, libgdx, pixi, particles_js, godot };

/// `text` is UTF-8 with no byte order mark. It need not be whole or well-formed.
Format detect_format(std::string_view text);

// The pieces of syntax that detection shares with the importers.

/// The first offset from `at` that is neither whitespace nor part of a `;` comment.
std::size_t skip_godot_blanks(std::string_view text, std::size_t at);

/// Removes the first line from `rest`, and returns it trimmed.
std::string_view take_line(std::string_view& rest);

/// "Life" for the line "- Life -"; empty if the line is not a heading.
std::string_view libgdx_heading(std::string_view line);

inline constexpr std::string_view kLibgdxFirstHeading = "Delay";

/// Whether the first line is the heading that a libGDX emitter starts with.
bool starts_libgdx_emitter(std::string_view rest);

}  // namespace mote::scene
