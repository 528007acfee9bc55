// Imports effects from other tools: Cocos2d and Particle Designer .plist, Starling .pex, libGDX .p,
// Pixi and particles.js JSON, and Godot .tscn. load_scene() and parse_scene() also read these
// formats, and return the same effect as the imported scene.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mote/api.h"
#include "mote/diagnostic.hpp"

namespace mote {

struct ImportedScene {
  struct File {
    std::string name;  ///< A bare file name of letters, digits, '.', '_' and '-'.
    std::string bytes;
  };

  std::string text;         ///< A scene in TOML.
  std::vector<File> files;  ///< The images that the scene uses. Save them in its folder.
};

struct ImportResult {
  std::optional<ImportedScene> scene;  ///< Empty if there is any error.
  /// The warnings list everything that was not imported.
  std::vector<Diagnostic> diagnostics;
};

/// Returns whether a file's contents look like another tool's format rather than a mote scene.
MOTE_API bool is_foreign(std::string_view bytes);

/// Converts a file to a scene. The format is detected from the contents, not the extension. It
/// reads the textures, and writes nothing.
MOTE_API ImportResult import_scene(const std::filesystem::path& file);

/// The same, and adds each file that it reads to `files_read`.
MOTE_API ImportResult import_scene(const std::filesystem::path& file,
                                   std::vector<std::filesystem::path>& files_read);

}  // namespace mote
