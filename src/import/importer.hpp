#pragma once

#include "files/files.hpp"
#include "mote/import.hpp"
#include "mote/scene.hpp"
#include "scene/loaders.hpp"

namespace mote::import {

/// The loaders of mote::io.
extern const scene::Loaders kAllLoaders;

/// `name` stands for the file in diagnostics, and its folder is where textures are looked for.
ImportResult import_bytes(std::string_view bytes, std::string_view name,
                          const files::FileReader& read_file);

/// The effect of a foreign file, which is that of its imported scene.
LoadResult load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options);

}  // namespace mote::import
