// The property panel: a row for each key of the selection, generated from the schema.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "editor/session.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {

class Inspector {
 public:
  explicit Inspector(Session& session) : session_(session) {}

  void show(PanelRect area);

 private:
  [[nodiscard]] bool is_paged() const;
  [[nodiscard]] std::vector<Key> keys_on_page(const std::vector<Key>& keys) const;
  void show_head(bool paged);
  void show_tabs();
  void show_keys(const Path& table, const std::vector<Key>& keys, const SchemaNode& schema,
                 std::size_t first = 0);
  void show_key(const Path& path, const Key& key, const SchemaNode* inner);
  void show_table(const Path& path, const Key& key, const SchemaNode& schema);
  void show_list(const Path& path, const Key& key, const SchemaNode& schema);
  void show_textures(const Path& file, const Key& key);
  void show_help() const;

  /// Shows a label, then `control` in the remaining width, then the reset button.
  void row(const Path& path, const Key& key, const Key& described,
           const std::function<void(float)>& control);
  [[nodiscard]] bool is_shown(const Path& path, const Key& key, const SchemaNode* inner) const;

  Session& session_;
  std::string search_;
  bool show_all_ = false;
  std::size_t page_ = 0;
  Path shown_;

  struct {
    std::string title;
    std::string text;
    std::string advice;
  } help_;
  std::deque<RenderTexture> textures_;
  RenderTexture custom_texture_;  ///< The first frame of a sprite from a file.
  std::pair<std::uint64_t, Path> custom_source_;
};

}  // namespace mote::editor
