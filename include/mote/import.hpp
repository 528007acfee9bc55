// Effects from other tools: Cocos2d and Particle Designer .plist, Starling .pex, libGDX .p, Pixi
// and particles.js JSON, and Godot .tscn. load_scene() and parse_scene() read these too, and give
// the same effect as the scene that is made here.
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
    std::string name;  ///< With no folder, and nothing but letters, digits, '.', '_' and '-'.
    std::string bytes;
  };

  std::string text;         ///< A scene in TOML.
  std::vector<File> files;  ///< The images that it names, which belong beside it.
};

struct ImportResult {
  std::optional<ImportedScene> scene;  ///< Empty if there is any error.
  /// The warnings name all that is not carried over.
  std::vector<Diagnostic> diagnostics;
};

/// Whether the contents of a file look like another tool's, and not like a scene.
MOTE_API bool is_foreign(std::string_view bytes);

/// The contents, not the extension, tell the format. It reads the textures, and writes nothing.
MOTE_API ImportResult import_scene(const std::filesystem::path& file);

}  // namespace mote
