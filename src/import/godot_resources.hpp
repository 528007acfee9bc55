// Resolves a Godot scene's internal and external resources to curves, gradients and textures.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "import/formats.hpp"
#include "import/godot_text.hpp"

namespace mote::import {

/// A scene or a resource, whose trees the draft keeps.
struct GodotFile {
  struct Section {
    std::string kind;
    const Node& heading;
    const Node& properties;
  };

  std::string folder;  ///< As the path that led to it has it; empty for the imported file.
  std::vector<Section> sections{};
  std::map<std::string, std::size_t> by_id{};  ///< As "sub_resource 1".
};

/// A node or a resource.
struct GodotObject {
  SourceValue keys;
  std::string type{};

  explicit operator bool() const { return static_cast<bool>(keys); }
  SourceValue operator[](std::string_view key) const { return keys[key]; }
};

/// The images of a texture, of which only an AnimatedTexture has several.
struct GodotFrames {
  std::vector<const Texture*> textures{};  ///< Without those that cannot be loaded.
  double fps = 0;
  bool loops = true;
};

/// Reads the x and y of a Vector2 or a Vector3.
Pair read_vector(const SourceValue& value, Pair absent = {});
Rgba read_godot_color(const SourceValue& value);

class GodotResources {
 public:
  /// `text` is that of the imported file.
  GodotResources(std::string_view text, Draft& draft);

  [[nodiscard]] const GodotFile& main_file() const { return files_.front(); }

  /// Opens the file that a reference names. If that fails, warns and returns null.
  const GodotFile* open(const SourceValue& reference);

  /// Resolves a reference. If it is not found, warns and returns an absent object. Unless
  /// `tracked`, the keys that are not read get no warning.
  GodotObject follow(const SourceValue& reference, bool tracked = true);

  /// Both unwrap the textures that a process material uses. They return an empty list if unset.
  Curve curve(const SourceValue& reference, std::string_view axis = "curve_x");
  RgbaStops gradient(const SourceValue& reference);

  /// Warns if the texture is set but cannot be loaded.
  GodotFrames frames(const SourceValue& reference);

  /// Whether the project's settings (Godot 4) or those of the image (Godot 3) turn filtering off.
  bool is_unfiltered(const SourceValue& texture, bool is_godot3);

  /// Reads rows of data from an image of floats or RGBA8 colours.
  std::vector<Rgba> table(const SourceValue& reference, std::size_t count);

 private:
  void add_file(std::string_view text, std::string folder);
  const GodotFile::Section* find_section(const SourceValue& reference);
  /// The places where the file of an external resource may be, since the project's root is not
  /// known.
  std::vector<std::string> candidate_paths(const SourceValue& reference);
  bool has_line(const std::vector<std::string>& paths, std::string_view line);
  const Texture* texture(const SourceValue& reference, int depth = 0);
  const Texture* draw_gradient(const GodotObject& texture);
  const Texture* cut_region(const GodotObject& object, int depth);

  Draft& draft_;
  std::deque<GodotFile> files_;                      ///< By the `setting` of their locations.
  std::map<std::string, const GodotFile*> by_path_;  ///< Null for one that cannot be read.
  std::map<std::string, bool> settings_;
  std::map<const Node*, const Texture*> made_;
  std::size_t bytes_read_ = 0;
};

}  // namespace mote::import
