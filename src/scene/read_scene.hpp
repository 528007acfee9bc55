// The way of a scene: text, tree, settings, binding, other files and validation, effect.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/files.hpp"
#include "mote/diagnostic.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Reads mote's own format, in TOML or JSON. `name` stands for the file in diagnostics.
LoadResult read_scene(std::string_view bytes, std::string_view name, const files::Folder& folder,
                      const std::vector<std::string>& settings, const Loaders& loaders);

}  // namespace mote::scene
