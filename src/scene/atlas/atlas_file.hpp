// Parses the atlas files of TexturePacker, Aseprite, Sparrow and libGDX.
#pragma once

#include <string>

#include "image/atlas.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Detects the format from the content. The result has at least one frame. Throws Error.
image::AtlasFile parse_atlas(std::string bytes, const Loaders& loaders);

}  // namespace mote::scene
