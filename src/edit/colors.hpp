// What the colour picker works with.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "edit/document.hpp"

namespace mote::edit {

/// The parameters' colours and those that the scene writes, each once, in the order of the schema.
std::vector<Color> scene_colors(const Document& document);

/// Reads a colour as a scene does, or hex digits without their `#`. One that gives no alpha of its
/// own takes `alpha`.
std::optional<Color> parse_typed_color(std::string_view text, std::uint8_t alpha);

/// Moves a colour to the front of a list, which keeps `limit` of them.
void remember_color(std::vector<Color>& recent, Color color, std::size_t limit);

}  // namespace mote::edit
