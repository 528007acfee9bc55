// Shows an export before it is made: its frames as they will play, its sheet, and its size.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edit/export_preview.hpp"
#include "editor/session.hpp"

namespace mote::editor {

class ExportView {
 public:
  ExportView(Session& session, const bake::SimulationOptions& options)
      : session_(session), options_(options) {}

  /// Call it in each frame that shows the export. It starts over if that or the scene has changed.
  void update(const Export& entry);

  /// Call it when nothing is shown. It stops all work.
  void rest();

  /// Why the export would fail, or an empty string.
  [[nodiscard]] const std::string& error() const { return error_; }

  /// One for each variant. The first is shown.
  [[nodiscard]] const std::vector<edit::ExportTask>& tasks() const { return tasks_; }
  [[nodiscard]] const std::optional<bake::Plan>& plan() const { return plan_; }

  /// A sheet's, once it is known.
  [[nodiscard]] std::optional<encode::SheetLayout> layout() const;

  /// These draw in the current window.
  void show_animation(PanelRect area);
  void show_sheet(PanelRect area);

  /// Such as "64 frames of 126 × 126 px at 30 a second".
  [[nodiscard]] std::string describe_frames() const;
  [[nodiscard]] std::string describe_sheet() const;
  [[nodiscard]] std::string describe_size() const;

  /// Takes the viewport's place, and follows the timeline.
  void show_panel(PanelRect area, const Export& entry);

 private:
  struct Shown {
    RenderTexture texture;
    std::shared_ptr<const Image> image;
  };

  void play();
  void follow_timeline();
  void show_frame(PanelRect area);
  PanelRect show_picture(PanelRect area, Shown& shown, const std::shared_ptr<const Image>& image,
                         Dimensions size);

  Session& session_;
  bake::SimulationOptions options_;
  edit::ExportPreview preview_;
  std::string source_;              ///< Identifies the export and the scene that are shown.
  std::optional<double> start_at_;  ///< The work waits until changes have paused.
  std::vector<edit::ExportTask> tasks_;
  std::optional<bake::Plan> plan_;
  std::optional<edit::ExportPreview::Result> result_;
  std::string error_;

  double position_ = 0;  ///< In frames.
  Shown frame_;
  Shown sheet_;
};

}  // namespace mote::editor
