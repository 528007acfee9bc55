// Imports effects from other tools: Cocos2d and Particle Designer .plist, Starling .pex, libGDX .p,
// Pixi, particles.js and tsParticles JSON, and Godot .tscn. load_scene() and parse_scene() also
// read these formats, and return the same effect as the imported scene.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "mote/api.h"
#include "mote/diagnostic.hpp"

namespace mote {

struct ImportedEmitter {
  std::string name;
  std::string source;  ///< Its name or its node's path in the file. It may be empty.
};

struct ImportOptions {
  /// Imports only these emitters of a Godot scene or a libGDX file. Each is a name from
  /// `all_emitters`, or the path of a Godot node, which stands for all the emitters below
  /// it. The first of a Godot scene becomes the origin.
  std::vector<std::string> emitters{};

  /// Each is a folder to search; "NAME=FILE", which replaces the texture of that name; or an image,
  /// which replaces a texture of its own name and those that are missing.
  std::vector<std::string> textures{};

  /// Unless it is null, each file that is read is added to this list.
  std::vector<std::filesystem::path>* files_read = nullptr;

  /// Unless it is null, it is set to the file's emitters, even if they are too many for one scene.
  std::vector<ImportedEmitter>* all_emitters = nullptr;
};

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

/// The same, for some of its emitters or with other textures.
MOTE_API ImportResult import_scene(const std::filesystem::path& file, const ImportOptions& options);

}  // namespace mote
