// The export dialog: the options, their preview, and the exports that are saved in the scene.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/export_view.hpp"

namespace mote::editor {

/// It keeps its choices from one export to the next.
class ExportDialog {
 public:
  ExportDialog(Session& session, ExportView& view) : session_(session), view_(view) {}

  /// Call it before the first show(), each time.
  void open();

  /// Returns false once it has closed. `chosen` then has what to export, if anything.
  bool show(std::vector<Export>& chosen);

  /// The export that the options describe. At first it is the scene's first, if it has one.
  Export entry();

 private:
  [[nodiscard]] const std::vector<Export>& saved() const;
  void select(std::optional<std::size_t> index);
  void follow_document();
  void show_saved_exports(float width);
  void show_preview(ImVec2 size);
  void show_summary(const std::filesystem::path& existing) const;

  Session& session_;
  ExportView& view_;
  Export draft_;                      ///< It keeps the options of other formats too.
  std::optional<std::size_t> index_;  ///< Of the saved export that it was loaded from.
  std::string loaded_;                ///< The fingerprint of that.
  std::string stem_;                  ///< The document's name and variant when they were last seen.
  std::string variant_;
  bool shows_sheet_ = true;
};

}  // namespace mote::editor
