#pragma once

#include "files/files.hpp"
#include "mote/import.hpp"
#include "mote/scene.hpp"
#include "scene/loaders.hpp"

namespace mote::import {

/// The loaders of mote::io.
extern const scene::Loaders kAllLoaders;

/// `name` is the file name in diagnostics, and textures are searched for in its folder.
ImportResult import_bytes(std::string_view bytes, std::string_view name,
                          const files::FileReader& read_file, const ImportOptions& options = {});

/// Imports a file and loads the resulting scene.
LoadResult load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options);

}  // namespace mote::import
