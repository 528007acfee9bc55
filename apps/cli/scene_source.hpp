// Loads the SCENE argument of a command.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <utility>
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

/// The file or pipe of that name, or else the built-in scene.
class SceneSource {
 public:
  explicit SceneSource(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_pipe() const;

  /// The files that have been read or added.
  [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }

  /// Adds a file that the scene names and that loading does not read, unless it is listed.
  void add_input(const std::filesystem::path& file);

  /// Prints the errors and warnings that no earlier call did, and returns nothing if there was an
  /// error. Unless `origin` is empty, it is printed before those that a setting caused.
  std::optional<Effect> load(const Settings& settings, const std::string& origin = "");

  /// The same for each variant. There are several only for `--variant all`.
  std::vector<LoadedVariant> load_variants(const Settings& settings);

 private:
  std::string name_;
  std::vector<std::filesystem::path> inputs_;
  std::set<std::string> reported_;
};

/// SceneSource::load_variants(), which puts the files that it reads in `inputs`.
std::vector<LoadedVariant> load_variants(const std::string& scene, const Settings& settings,
                                         std::vector<std::filesystem::path>* inputs = nullptr);

}  // namespace mote::cli
