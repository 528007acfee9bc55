// The property panel: a row for each key of the selection, generated from the schema.
#pragma once

#include <string>
#include <vector>

#include "edit/setting_search.hpp"
#include "editor/sections.hpp"
#include "editor/session.hpp"
#include "editor/texture_picker.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {

class Inspector {
 public:
  explicit Inspector(Session& session) : session_(session) {}

  void show(PanelRect area);

 private:
  [[nodiscard]] bool is_paged() const;
  void show_head(bool paged);
  void show_tabs();
  void show_body();
  void show_section(const Section& section, const SchemaNode& schema);
  void show_suggestions();
  void show_keys(const Path& table, const std::vector<Key>& keys, const SchemaNode& schema,
                 std::size_t first = 0);
  void show_key(const Path& path, const Key& key, const SchemaNode* inner);
  void show_table(const Path& path, const Key& key, const SchemaNode& schema);
  void show_list(const Path& path, const Key& key, const SchemaNode& schema);
  void show_help() const;

  /// Shows a label, then `control` in the remaining width, then the reset button.
  void row(const Path& path, const Key& key, const Key& described,
           const std::function<void(float)>& control);
  [[nodiscard]] bool is_shown(const Path& path, const Key& key, const SchemaNode* inner) const;

  Session& session_;
  std::string query_;
  std::string searched_;  ///< The query that `search_` was made for.
  edit::SettingSearch search_;
  bool show_all_ = false;
  std::size_t page_ = 0;
  Path shown_;

  struct {
    std::string title;
    std::string text;
    std::string advice;
  } help_;
  TexturePicker textures_{session_};
};

}  // namespace mote::editor
