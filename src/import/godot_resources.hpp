// The resources of a Godot scene, within it and in other files, in the forms that we need.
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

/// A node or a resource, with the file that its references lead into.
struct GodotObject {
  Keys keys;
  const GodotFile* file = nullptr;
  std::string type{};

  explicit operator bool() const { return static_cast<bool>(keys); }
  Keys operator[](std::string_view key) const { return keys[key]; }
};

/// Of a Vector2 or a Vector3.
Pair vector_of(const Keys& value, Pair absent = {});
Shade shade_in(const Keys& value);

class GodotResources {
 public:
  explicit GodotResources(Draft& draft) : draft_(draft) {}

  /// What a key refers to. Absent, with a warning, if that cannot be found.
  GodotObject follow(const GodotObject& owner, std::string_view key);

  /// These see through the textures that a process material wraps them in. Empty if there is none.
  Curve curve(const GodotObject& owner, std::string_view key, std::string_view axis = "curve_x");
  Shades gradient(const GodotObject& owner, std::string_view key);

  /// Null, with a warning, if it is set but cannot be had.
  const Texture* texture(const GodotObject& owner, std::string_view key, int depth = 0);

  /// From an image whose pixels are floats, or colours in bytes.
  std::vector<Shade> table(const GodotObject& owner, std::string_view key, std::size_t count);

 private:
  /// Where a res:// path may lead, since the project's root is not known.
  [[nodiscard]] std::optional<std::filesystem::path> locate(const std::string& path) const;
  const GodotSection* section_of(const GodotObject& owner, const Keys& reference);
  GodotObject open(const std::string& path, const Keys& reference);
  const Texture* paint(const GodotObject& texture);

  Draft& draft_;
  std::map<std::string, std::unique_ptr<GodotFile>> files_;
  std::map<const Node*, const Texture*> made_;
  std::size_t bytes_read_ = 0;
};

}  // namespace mote::import
