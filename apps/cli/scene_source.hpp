// From the SCENE of a command line to an effect.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "mote/scene.hpp"

namespace mote::cli {

/// Null if there is none of that name.
const BuiltInScene* find_built_in(std::string_view name);

/// Reads a file or pipe if there is one of that name, or else a built-in scene. Reports every error
/// and warning, and gives nothing if there was an error.
std::optional<Effect> load(const std::string& scene, const SceneOptions& options);

}  // namespace mote::cli
