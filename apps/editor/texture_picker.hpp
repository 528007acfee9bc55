// The control for a sprite, or for the texture of a trail or an erosion.
#pragma once

#include <deque>

#include "editor/session.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

class TexturePicker {
 public:
  explicit TexturePicker(Session& session) : session_(session) {}

  /// `path` is a `sprite` table or a `texture` key. A click opens the grid of built-in textures.
  void show(const Path& path, const Key& key, float width);

 private:
  const RenderTexture& built_in(std::size_t index);
  const RenderTexture& own_image(const Path& path, const Sprite& sprite);
  void show_grid(const Path& file, const std::string& current);
  void choose(const Path& file, std::string_view name);

  Session& session_;
  std::deque<RenderTexture> textures_;  ///< Each is uploaded when it is first shown.
  RenderTexture own_image_;             ///< The first frame of a sprite from a file.
  std::pair<std::uint64_t, Path> own_source_;
};

}  // namespace mote::editor
