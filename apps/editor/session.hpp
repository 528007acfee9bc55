// The state that the panels share: the application's context, and the session of the open document.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "edit/document.hpp"
#include "edit/playhead.hpp"
#include "edit/timeline.hpp"
#include "editor/backdrop.hpp"
#include "editor/render_texture.hpp"
#include "editor/widgets.hpp"
#include "editor/window.hpp"
#include "mote/gl.hpp"

namespace mote::editor {

using edit::operator/;

using Action = std::function<void()>;

struct FileRequest {
  std::string title;
  std::filesystem::path folder;
  std::vector<std::string> extensions;  ///< The files to list. Empty lists all.
  std::function<void(const std::filesystem::path&)> chosen;
  std::optional<std::string> save_as{};  ///< The default name, if this is a save dialog.
};

struct Context {
  Context(int threads, Simd simd) : pool(threads), execution{&pool, simd} {}

  /// Runs an action after this frame, since panels must not change the document while they draw it.
  /// An exception from the action becomes a notice.
  void defer(Action action) { actions.push_back(std::move(action)); }

  void notify(std::string text, bool is_error = false) {
    notice = {std::move(text), is_error, ImGui::GetTime() + (is_error ? 8 : 4)};
  }

  Window window;
  GlRenderer renderer{find_gl_function};
  ThreadPool pool;
  Execution execution;

  Backdrop backdrop;  ///< It stays from one scene to the next.

  std::vector<Action> actions;
  std::optional<FileRequest> file_request;
  struct {
    std::string text;
    bool is_error = false;
    double until = 0;
  } notice;
};

enum class Tool { move, attract, repel, emit, fire, fling, stir };

struct Session {
  Session(Context& on, edit::Document opened) : context(on), document(std::move(opened)) {}

  /// Sets a key after this frame.
  void set(Path path, Value value);

  /// Changes the text after this frame. It adds `new_parameter` in the same undo step.
  void change_text(std::string label, std::function<void(edit::SceneText&)> change);

  /// Applies the drag of a handle or a bar after this frame. It pauses if that sets a keyframe.
  void drag(std::function<void(edit::HandleWriter&)> change);

  [[nodiscard]] edit::Playhead playhead() const;

  /// Runs `action` after this frame, and selects the path that it returns.
  void select_after(std::function<Path()> action);

  /// These use the system's clipboard.
  void copy(const Path& entry);
  void paste();

  /// Passes the document's changes on to the timeline.
  void sync_timeline();

  Context& context;
  edit::Document document;
  std::optional<edit::Timeline> timeline;  ///< Present once the document has an effect.
  Path selection;                          ///< An entry of a list, or empty for the whole scene.
  Tool tool = Tool::move;
  bool dragging_live = false;  ///< A gizmo that affects live particles is being dragged.
  bool wants_name = false;     ///< The selection's name field should take focus.
  bool wants_search = false;
  /// The name and default of a parameter that a field has just bound its value to.
  std::optional<std::pair<std::string, Value>> new_parameter;
  std::optional<std::uint64_t> synced_version;
};

/// The bounds of a panel, in points.
struct PanelRect {
  ImVec2 low;
  ImVec2 high;
};

/// Opens the file dialog for an image to put behind the effect.
void ask_for_backdrop(Session& session, std::function<void(const std::filesystem::path&)> chosen);

/// The same, and the editor then shows the image behind the effect.
void choose_view_backdrop(Session& session);

void show_outliner(Session& session, PanelRect area);

/// Moves the selection up or down through the rows of the outliner.
void select_neighbour(Session& session, int heading);

void show_timeline_panel(Session& session, PanelRect area);

/// The timeline grows with its tracks, up to a share of the window.
float timeline_panel_height(const Session& session, float window_height);

}  // namespace mote::editor
