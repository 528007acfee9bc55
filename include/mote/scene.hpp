// Scene files, in TOML or JSON, and the scenes that are built in.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mote/effect.hpp"

namespace mote {

struct Diagnostic {
  enum class Severity { error, warning };

  Severity severity = Severity::error;
  std::string file;  ///< Or the setting at fault, as "--set PATH=VALUE".
  int line = 0;      ///< From 1; 0 where the fault has no place in a file.
  int column = 0;    ///< From 1, in characters.
  std::string key;   ///< Such as "emitter.sparks.rate"; may be empty.
  std::string cause;
};

/// One line, "file:line:column: key: cause", with control characters escaped.
std::string to_string(const Diagnostic& diagnostic);

struct LoadOptions {
  /// Changes made after reading, in order, each "PATH=VALUE": "emitter.sparks.rate=200".
  std::vector<std::string> settings{};
};

struct LoadResult {
  std::optional<Effect> effect;         ///< Empty if there is any error.
  std::vector<Diagnostic> diagnostics;  ///< Errors and warnings, in file order.
};

/// Reads a scene file. The text, not the extension, tells TOML from JSON. The images, fonts
/// and CSV files that it names are read too, relative to its folder.
LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same from memory. `name` stands for the file in diagnostics, and its folder is where
/// other files are looked for.
LoadResult parse_scene(std::string_view text, std::string_view name,
                       const LoadOptions& options = {});

/// The views are valid for the life of the program.
struct BuiltInScene {
  std::string_view name;
  std::string_view summary;  ///< One line.
  std::string_view text;     ///< TOML, for parse_scene().
};

/// In order of name.
std::span<const BuiltInScene> built_in_scenes();

}  // namespace mote
