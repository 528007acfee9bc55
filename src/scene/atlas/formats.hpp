// What the reader of each format shares with atlas.cpp.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/atlas.hpp"

namespace mote::scene {

/// TexturePacker's and Aseprite's.
image::AtlasFile parse_json_atlas(std::string_view text);

/// Sparrow's.
image::AtlasFile parse_xml_atlas(std::string_view text);

std::optional<double> parse_atlas_number(std::string_view text);

/// To the nearest pixel. Throws, naming `what`, if there is no number or it is out of all range.
int atlas_pixels(std::optional<double> number, const std::string& what);

}  // namespace mote::scene
