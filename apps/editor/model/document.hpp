// A scene that is being edited: its text, the effect that the text gives, its history and its file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/model/assets.hpp"
#include "editor/model/scene_text.hpp"
#include "mote/diagnostic.hpp"

namespace mote::editor {

/// All that a document is made from, and so all that recovery must keep.
struct Source {
  std::string title{};             ///< A name for a scene that has no file.
  std::filesystem::path file{};    ///< Absolute. Empty if it has never been saved.
  std::filesystem::path folder{};  ///< Where the files that the text names are looked for.
  std::string text{};
  std::string saved{};              ///< The text as it was opened or last saved.
  Files carried{};                  ///< Files that belong beside it, and are not on the disk yet.
  std::vector<Diagnostic> notes{};  ///< What a conversion could not carry over.
};

/// The entries that are switched off in the editor. The file does not know of them.
using Muted = std::set<Path>;

/// Calls that fail throw std::runtime_error, and change nothing.
class Document {
 public:
  using Change = std::function<void(SceneText& text, Muted& muted)>;

  /// A text with errors gives a document with no effect, which waits for its file to be mended.
  explicit Document(Source source);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const std::string& text() const { return source_.text; }
  [[nodiscard]] std::string title() const;

  /// Empty only as long as the file has never been sound. The calls from here to redo() need it.
  [[nodiscard]] const std::optional<Effect>& effect() const { return effect_; }
  [[nodiscard]] const SceneText& scene() const { return *scene_; }
  [[nodiscard]] const Muted& muted() const { return history_[now_].muted; }

  /// The effect without what is muted.
  [[nodiscard]] Effect played();

  /// What played() would give after a change, which is not made.
  [[nodiscard]] Effect preview(const Change& change);

  /// The effect as `--set` would make it.
  Effect with_settings(std::vector<std::string> settings);

  /// Changes with one label count as one step of the history, until settle().
  void edit(const std::string& label, const Change& change);
  void settle() { gesture_ = false; }

  /// Empty if there is nothing to undo, or to redo.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;
  void undo();
  void redo();

  /// It grows whenever played() may have changed.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Why the scene or its files, as they are on the disk, could not be loaded.
  [[nodiscard]] const std::vector<Diagnostic>& faults() const { return faults_; }

  /// Whether closing it would lose anything.
  [[nodiscard]] bool modified() const;

  /// Takes up what has changed on the disk, but never in place of unsaved edits.
  void poll();

  /// Whether the file has changed under unsaved edits. The next two calls decide it.
  [[nodiscard]] bool conflict() const;
  void keep_mine();
  void take_theirs();  ///< It can be undone.

  /// Gives false, and writes nothing, if the file has changes that were not taken up.
  [[nodiscard]] bool save();

  /// Also writes the carried files beside it, and makes the names of others hold from there.
  void save_as(const std::filesystem::path& file);

 private:
  struct Revision {
    std::string text;
    Muted muted{};
    std::string label{};
  };

  LoadResult load(const std::string& text, Files& cache, std::vector<std::string> settings = {});
  LoadResult load_sound(const std::string& text, std::vector<std::string> settings = {});
  void show(const LoadResult& loaded);
  void push(Revision revision);
  void go_to(std::size_t revision);
  void read_disk();
  bool reload(const std::string& text);
  [[nodiscard]] std::string moved_to(const std::filesystem::path& folder,
                                     const std::string& text) const;

  Source source_;
  std::vector<Revision> history_;
  std::size_t now_ = 0;
  bool gesture_ = false;
  std::uint64_t version_ = 0;

  std::optional<Effect> effect_;
  std::optional<SceneText> scene_;
  std::vector<Diagnostic> warnings_;
  std::vector<Diagnostic> faults_;

  Files assets_;  ///< As they were when they last loaded, so that a broken one stops no edit.
  Watcher watcher_;
  std::optional<std::string> disk_;  ///< What the file holds, if it can be read.
};

}  // namespace mote::editor
