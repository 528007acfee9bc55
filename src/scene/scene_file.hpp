// Reading a scene file, from the disk or through LoadOptions::read_file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "mote/scene.hpp"

namespace mote::scene {

/// Reads from the disk, pipes included. Throws a scene Error if the file cannot be read or is over
/// the size limit, even if it has no end.
std::string read_scene_file(const std::filesystem::path& file);

using ParseScene = LoadResult (*)(std::string_view text, std::string_view name,
                                  const LoadOptions& options);

/// Reads the file and passes it to `parse`. An error in reading becomes a diagnostic.
LoadResult load_scene_file(const std::filesystem::path& file, const LoadOptions& options,
                           ParseScene parse);

}  // namespace mote::scene
