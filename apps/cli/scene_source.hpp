// Loads the SCENE argument of a command.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "mote/scene.hpp"

namespace mote::cli {

/// Reads the file or pipe of that name, or else the built-in scene. Prints every error and warning,
/// and returns nothing if there was an error. The files that it reads are added to `inputs`.
std::optional<Effect> load_effect(const std::string& scene, const Settings& settings,
                                  std::vector<std::filesystem::path>* inputs = nullptr);

}  // namespace mote::cli
