// The reader's pipeline: check the text, parse, apply settings, bind, load files and validate.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "files/files.hpp"
#include "mote/diagnostic.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Reads mote's own format, in TOML or JSON. `name` is the file name in diagnostics.
LoadResult read_scene(std::string_view bytes, std::string_view name, const files::Folder& folder,
                      const std::vector<std::string>& settings, const Loaders& loaders);

}  // namespace mote::scene
