// What the parser of each format shares with atlas_file.cpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/atlas.hpp"

namespace mote::scene {

/// Parses TexturePacker and Aseprite JSON.
image::AtlasFile parse_json_atlas(std::string_view text);

/// Parses Sparrow XML.
image::AtlasFile parse_xml_atlas(std::string_view text);

/// Parses libGDX's .atlas, in the layouts before and since its version 1.9.13. The result has no
/// frames if the text is something else.
image::AtlasFile parse_libgdx_atlas(std::string_view text);

std::optional<double> parse_atlas_number(std::string_view text);

/// Rounds to whole pixels. Throws, naming `what`, if the number is missing or out of range.
int atlas_pixels(std::optional<double> number, const std::string& what);

}  // namespace mote::scene
