// Loads the SCENE argument of a command.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "mote/scene.hpp"

namespace mote::cli {

/// The scene as one variant has it, or as it is.
struct LoadedVariant {
  Effect effect;
  Settings settings;

  /// Replaces each "{variant}" by the variant's name, if it has one.
  [[nodiscard]] std::string expand(std::string name) const;
};

/// Throws a usage Error if every variant would be written to this one name.
void require_variant_in(const std::string& name, const char* option, const Settings& settings);

/// Reads the file or pipe of that name, or else the built-in scene. Prints every error and warning,
/// and returns nothing if there was an error. There are several only for `--variant all`. The files
/// that it reads are added to `inputs`.
std::vector<LoadedVariant> load_variants(const std::string& scene, const Settings& settings,
                                         std::vector<std::filesystem::path>* inputs = nullptr);

}  // namespace mote::cli
