// Resolves a Godot scene's internal and external resources to curves, gradients and textures.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "import/formats.hpp"
#include "import/godot_text.hpp"

namespace mote::import {

struct GodotFile {
  explicit GodotFile(std::string_view text);

  std::vector<GodotSection> sections;
  std::map<std::string, const GodotSection*> by_id;  ///< As "sub_resource 1".
};

/// A node or a resource, with the file in which its references are resolved.
struct GodotObject {
  SourceValue keys;
  const GodotFile* file = nullptr;
  std::string type{};

  explicit operator bool() const { return static_cast<bool>(keys); }
  SourceValue operator[](std::string_view key) const { return keys[key]; }
};

/// Reads the x and y of a Vector2 or a Vector3.
Pair read_vector(const SourceValue& value, Pair absent = {});
Rgba read_color(const SourceValue& value);

class GodotResources {
 public:
  explicit GodotResources(Draft& draft) : draft_(draft) {}

  /// Resolves the reference in a key. If it is not found, warns and returns an absent object.
  GodotObject follow(const GodotObject& owner, std::string_view key);

  /// Both unwrap the textures that a process material uses. They return an empty list if unset.
  Curve curve(const GodotObject& owner, std::string_view key, std::string_view axis = "curve_x");
  RgbaStops gradient(const GodotObject& owner, std::string_view key);

  /// Returns null, with a warning, if the texture is set but cannot be loaded.
  const Texture* texture(const GodotObject& owner, std::string_view key, int depth = 0);

  /// Reads rows of data from an image of floats or RGBA8 colours.
  std::vector<Rgba> table(const GodotObject& owner, std::string_view key, std::size_t count);

 private:
  /// Searches for a res:// path, since the project's root is not known.
  [[nodiscard]] std::optional<std::filesystem::path> locate(const std::string& path) const;
  const GodotSection* find_section(const GodotObject& owner, const SourceValue& reference);
  GodotObject open(const std::string& path, const SourceValue& reference);
  const Texture* draw_gradient(const GodotObject& texture);

  Draft& draft_;
  std::map<std::string, std::unique_ptr<GodotFile>> files_;
  std::map<const Node*, const Texture*> made_;
  std::size_t bytes_read_ = 0;
};

}  // namespace mote::import
