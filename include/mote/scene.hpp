// Scene files, in TOML or JSON, and the scenes that are built in.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mote/api.h"
#include "mote/diagnostic.hpp"
#include "mote/effect.hpp"

namespace mote {

struct LoadOptions {
  /// Overrides, applied in order after parsing. Each is "PATH=VALUE": "emitter.sparks.rate=200".
  /// "params.power=2" changes the default of a parameter, and "variant=ice" selects a variant.
  std::vector<std::string> settings{};

  /// Replaces all access to the disk. It returns a file's bytes, or nothing if there is no such
  /// file. The path is the scene's folder and the name in the scene, joined by `/` and with `.` and
  /// `..` resolved: "fx/art/fire.png". A path may be requested more than once. A std::runtime_error
  /// that it throws becomes a diagnostic.
  std::function<std::optional<std::string>(const std::string& path)> read_file{};

  /// Unless it is null, each file that is read is added to this list: the scene, and its images,
  /// atlases, fonts and CSV files. Watch them for a hot reload, or pass them to a FrameWriter.
  std::vector<std::filesystem::path>* files_read = nullptr;
};

/// Reads a scene file. TOML and JSON are detected from the contents, not the extension. The images,
/// fonts and CSV files that it names are read too, relative to its folder. It also reads compiled
/// effects (<mote/compiled.hpp>) and other tools' effects (<mote/import.hpp>).
MOTE_API LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// Reads a scene from memory. `name` is the file name in diagnostics, and other files are resolved
/// relative to its folder.
MOTE_API LoadResult parse_scene(std::string_view text, std::string_view name,
                                const LoadOptions& options = {});

/// Like load_scene() and parse_scene(), which need mote::io, but part of the smaller mote::scene.
/// They read TOML, JSON and compiled scenes, PNG and JPEG images, and atlases and CSV files in
/// UTF-8. Labels, `text` shapes, other encodings and other tools' effects are errors.
MOTE_API LoadResult load_basic_scene(const std::filesystem::path& file,
                                     const LoadOptions& options = {});
MOTE_API LoadResult parse_basic_scene(std::string_view text, std::string_view name,
                                      const LoadOptions& options = {});

/// The views are valid for the life of the program.
struct BuiltInScene {
  std::string_view name;
  std::string_view summary;  ///< One line.
  std::string_view text;     ///< TOML, for parse_scene().
};

/// The heading under which galleries list the scene, such as "Explosions".
MOTE_API std::string_view category_of(const BuiltInScene& scene);

/// Sorted by name. Both mote::scene and mote::io have it.
MOTE_API std::span<const BuiltInScene> built_in_scenes();

}  // namespace mote
