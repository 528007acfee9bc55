// The editor application: its layout, its commands and the lifecycle of its document.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "edit/export_queue.hpp"
#include "edit/recovery.hpp"
#include "editor/dialogs.hpp"
#include "editor/export_dialog.hpp"
#include "editor/gallery.hpp"
#include "editor/inspector.hpp"
#include "editor/viewport.hpp"

namespace mote::editor {

class App {
 public:
  /// Without a document, it starts in the gallery. Throws std::runtime_error if it cannot create a
  /// window.
  App(std::optional<edit::Document> document, const bake::SimulationOptions& options);

  void run();

 private:
  struct Workspace {
    Workspace(Context& context, edit::Document document, const bake::SimulationOptions& options)
        : session(context, std::move(document)), export_view(session, options) {}

    Session session;
    Inspector inspector{session};
    Viewport viewport{session};
    ExportView export_view;
    ExportDialog export_dialog{session, export_view};
  };

  struct Command {
    const char* menu;  ///< Empty for a command that has only a shortcut.
    const char* name;
    const char* key_name;
    int key;
    unsigned modifiers;
    bool enabled;
    Action action;
    std::string detail{};  ///< Follows the name.
  };

  // app.cpp: documents.
  void open(edit::Document document);
  void open_source(const edit::Source& source);
  void ask_to_open();
  void open_dropped_file(const std::filesystem::path& file);
  void confirm_discard(const Action& action);
  void save(const Action& then = {});
  void save_as(const Action& then = {});
  void quit();
  void offer_recovery();
  void ask_to_export();
  void start_export(const std::vector<Export>& entries);
  void poll_export();
  void update_document();
  void run_guarded(const Action& action);

  // layout.cpp: the window.
  [[nodiscard]] std::vector<Command> commands();
  void add_scene_commands(std::vector<Command>& commands);
  void show_frame();
  void show_menus(PanelRect area, const std::vector<Command>& commands);
  void show_export_state();
  void show_welcome(PanelRect area);
  void show_workspace(PanelRect area);
  void show_banner(PanelRect area);
  void show_notice(PanelRect area);
  [[nodiscard]] bool has_dialog() const;
  void show_dialog();

  bake::SimulationOptions options_;
  Context context_;
  Gallery gallery_{context_};
  std::unique_ptr<Workspace> workspace_;
  edit::RecoveryDraft draft_{edit::recovery_folder()};
  std::unique_ptr<edit::ExportQueue> export_;

  std::deque<Prompt> prompts_;
  std::optional<FileDialog> file_dialog_;
  Action deferred_;  ///< A command postponed by a frame, so that typed text is committed first.
  bool exporting_ = false;  ///< The export dialog is open.
  bool showing_keys_ = false;
  bool browsing_ = true;  ///< The gallery is shown.
  bool panels_hidden_ = false;
  bool running_ = true;
  double polled_at_ = 0;
};

}  // namespace mote::editor
