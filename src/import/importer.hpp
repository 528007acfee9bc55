#pragma once

#include "mote/import.hpp"
#include "mote/scene.hpp"
#include "scene/named_file.hpp"

namespace mote::foreign {

/// `name` stands for the file in diagnostics, and its folder is where textures are looked for.
ImportResult import_bytes(std::string_view bytes, std::string_view name,
                          const scene::ReadFile& read_file);

/// The effect of a foreign file, which is that of its imported scene.
LoadResult load_bytes(std::string_view bytes, std::string_view name, const LoadOptions& options);

}  // namespace mote::foreign
