// The editor: its layout, its commands and the life of its documents.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "editor/model/export_job.hpp"
#include "editor/model/recovery.hpp"
#include "editor/ui/dialogs.hpp"
#include "editor/ui/gallery.hpp"
#include "editor/ui/inspector.hpp"
#include "editor/ui/viewport.hpp"

namespace mote::editor {

class App {
 public:
  /// With no document, it opens on the gallery. Throws std::runtime_error if there can be no
  /// window.
  App(std::optional<Document> document, const cli::SceneOptions& options);

  void run();

 private:
  struct Workspace {
    Workspace(Desk& desk, Document document) : session(desk, std::move(document)) {}

    Session session;
    Inspector inspector{session};
    Viewport viewport{session};
    std::optional<ExportDialog> export_dialog;
  };

  struct Command {
    const char* menu;  ///< Empty for one that has only a key.
    const char* name;
    const char* key_name;
    int key;
    unsigned modifiers;
    bool enabled;
    Action action;
    std::string detail{};  ///< Follows the name.
  };

  // app.cpp: documents.
  void open(Document document);
  void open_source(const Source& source);
  void ask_to_open();
  void take_dropped(const std::filesystem::path& file);
  void unless_unsaved(const Action& action);
  void save(const Action& then = {});
  void save_as(const Action& then = {});
  void quit();
  void offer_recovery();
  void follow_export();
  void look_after_document();
  void attempt(const Action& action);

  // layout.cpp: the window.
  [[nodiscard]] std::vector<Command> commands();
  void add_scene_commands(std::vector<Command>& commands);
  void show_frame();
  void show_menus(Area area, const std::vector<Command>& commands);
  void show_export_state();
  void show_welcome(Area area);
  void show_workspace(Area area);
  void show_banner(Area area);
  void show_notice(Area area);
  [[nodiscard]] bool has_dialog() const;
  void show_dialog();

  cli::SceneOptions options_;
  Desk desk_;
  Gallery gallery_{desk_};
  std::unique_ptr<Workspace> work_;
  Draft draft_{recovery_folder()};
  std::unique_ptr<ExportJob> export_;

  std::deque<Question> questions_;
  std::optional<FileDialog> file_dialog_;
  Action deferred_;         ///< A command that waits a frame, for what was typed to be taken.
  bool exporting_ = false;  ///< The dialog for it is open.
  bool showing_keys_ = false;
  bool browsing_ = true;  ///< The gallery is shown.
  bool clean_ = false;
  bool running_ = true;
  double polled_at_ = 0;
};

}  // namespace mote::editor
