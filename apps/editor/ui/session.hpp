// What the panels share: the desk, which lasts, and the session of one open document.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/player.hpp"
#include "editor/ui/surface.hpp"
#include "editor/ui/widgets.hpp"
#include "editor/ui/window.hpp"
#include "mote/gl.hpp"

namespace mote::editor {

using Action = std::function<void()>;

struct FileRequest {
  std::string title;
  std::filesystem::path folder;
  std::vector<std::string> extensions;  ///< Of the files that are listed. None lists all.
  std::function<void(const std::filesystem::path&)> chosen;
  std::optional<std::string> save_as{};  ///< A name to offer, if the file is to be written.
};

struct Desk {
  Desk(int threads, Simd simd) : pool(threads), execution{&pool, simd} {}

  /// Panels draw from the document, so they change it only after the frame. What the action throws
  /// becomes a notice.
  void later(Action action) { actions.push_back(std::move(action)); }

  void notify(std::string text, bool bad = false) {
    notice = {std::move(text), bad, ImGui::GetTime() + (bad ? 8 : 4)};
  }

  Window window;
  GlRenderer renderer{find_gl_function};
  ThreadPool pool;
  Execution execution;

  std::vector<Action> actions;
  std::optional<FileRequest> file_request;
  struct {
    std::string text;
    bool bad = false;
    double until = 0;
  } notice;
};

enum class Tool { move, attract, repel, emit, fire, fling };

struct Session {
  Session(Desk& on, Document opened) : desk(on), document(std::move(opened)) {}

  /// Sets a key after this frame.
  void set(Path path, Value value);

  /// Makes the path that `action` gives the selection, after this frame.
  void select_after(std::function<Path()> action);

  /// Hands the document's changes to the player.
  void follow_document();

  Desk& desk;
  Document document;
  std::optional<Player> player;  ///< There is one once the document has an effect.
  Path selection;                ///< An entry of a list, or nothing for the scene as a whole.
  Tool tool = Tool::move;
  bool steering = false;    ///< A handle is being dragged that live particles should feel.
  bool wants_name = false;  ///< The name of the selection is to be typed.
  bool wants_search = false;
  std::optional<std::uint64_t> played_version;
};

/// A part of the window.
struct Area {
  ImVec2 low;
  ImVec2 high;
};

void show_outliner(Session& session, Area area);
void show_timeline(Session& session, Area area);

}  // namespace mote::editor
