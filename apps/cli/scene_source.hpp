// Loads the SCENE argument of a command.
#pragma once

#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "mote/scene.hpp"

namespace mote::cli {

/// Reads the file or pipe of that name, or else the built-in scene. Prints every error and warning,
/// and returns nothing if there was an error.
std::optional<Effect> load_effect(const std::string& scene, const Settings& settings);

}  // namespace mote::cli
