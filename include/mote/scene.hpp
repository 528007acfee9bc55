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
  /// Changes made after reading, in order, each "PATH=VALUE": "emitter.sparks.rate=200".
  std::vector<std::string> settings{};

  /// Stands in for the disk, which is then never touched. It gives the bytes of a file, or nothing
  /// if there is no such file. The path is the scene's folder and the name in the scene, joined by
  /// `/` and with `.` and `..` resolved: "fx/art/fire.png". A path may be asked for more than once.
  /// A std::runtime_error that it throws becomes a diagnostic.
  std::function<std::optional<std::string>(const std::string& path)> read_file{};
};

/// Reads a scene file. The text, not the extension, tells TOML from JSON. The images, fonts
/// and CSV files that it names are read too, relative to its folder. It also reads the effects of
/// other tools; see <mote/import.hpp>.
MOTE_API LoadResult load_scene(const std::filesystem::path& file, const LoadOptions& options = {});

/// The same from memory. `name` stands for the file in diagnostics, and its folder is where
/// other files are looked for.
MOTE_API LoadResult parse_scene(std::string_view text, std::string_view name,
                                const LoadOptions& options = {});

/// Like load_scene() and parse_scene(), which need mote::io, but part of the smaller mote::scene.
/// They read TOML and JSON scenes, PNG and JPEG images, and atlases and CSV files in UTF-8. Labels,
/// `text` shapes, other encodings and other tools' effects are errors.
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

/// In order of name.
MOTE_API std::span<const BuiltInScene> built_in_scenes();

}  // namespace mote
