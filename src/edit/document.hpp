// A scene that is being edited: its text, the effect loaded from it, its undo history and its file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "edit/asset_files.hpp"
#include "edit/scene_text.hpp"
#include "mote/diagnostic.hpp"
#include "platform/files.hpp"

namespace mote::edit {

/// Everything that a document is created from, and therefore everything that crash recovery saves.
struct Source {
  std::string title{};             ///< A name for a scene that has no file.
  std::filesystem::path file{};    ///< Absolute. Empty if it has never been saved.
  std::filesystem::path folder{};  ///< The base folder for the scene's asset files.
  std::string text{};
  std::string saved{};                        ///< The text as it was opened or last saved.
  Files pending_files{};                      ///< Asset files that are not on the disk yet.
  std::vector<Diagnostic> import_warnings{};  ///< What the importer could not convert.
  std::vector<std::filesystem::path> imported_from{};  ///< The files that the importer read.
};

/// The entries that are muted or solo in the editor. Neither is saved in the file.
struct Muted {
  std::set<Path> entries{};
  std::set<Path> solo{};

  /// While a list has solo entries, those alone play, even if they are muted.
  [[nodiscard]] bool silences(const Path& entry) const;
  [[nodiscard]] bool empty() const { return entries.empty() && solo.empty(); }

  friend bool operator==(const Muted&, const Muted&) = default;
};

/// The lists whose entries can be selected, muted and copied.
inline constexpr const char* kEntryLists[] = {"emitter", "field", "collider"};

/// Calls that fail throw std::runtime_error and leave the document unchanged.
class Document {
 public:
  using Change = std::function<void(SceneText& text, Muted& muted)>;

  /// If the text has errors, the document has no effect until its file is fixed and reloaded.
  explicit Document(Source source);

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const std::string& text() const { return source_.text; }
  [[nodiscard]] std::string title() const;

  /// Empty until the file has loaded once. The calls from here to redo() require it.
  [[nodiscard]] const std::optional<Effect>& effect() const { return effect_; }
  [[nodiscard]] const SceneText& scene() const { return *scene_; }
  [[nodiscard]] const Muted& muted() const { return history_[current_].muted; }

  /// The variant that is previewed, or an empty string for the defaults. It is not saved.
  [[nodiscard]] const std::string& variant() const { return variant_; }
  void select_variant(const std::string& name);

  /// The parameters, with the values of that variant.
  [[nodiscard]] Parameters parameters() const;

  /// The effect in that variant, without its muted entries.
  [[nodiscard]] Effect unmuted_effect();

  /// What unmuted_effect() would return after a change. The change is not applied.
  [[nodiscard]] Effect preview(const Change& change);

  /// The same with these `--set` values, in place of the variant that is previewed.
  [[nodiscard]] Effect preview(const Change& change, std::vector<std::string> settings);

  /// The effect with these `--set` values applied.
  Effect with_settings(std::vector<std::string> settings);

  /// Consecutive changes with the same label merge into one undo step, until end_gesture().
  void edit(const std::string& label, const Change& change);
  void end_gesture() { in_gesture_ = false; }

  /// A change that merges with no other.
  void edit_as_one_step(const std::string& label, const Change& change);

  /// Empty if there is nothing to undo, or to redo.
  [[nodiscard]] std::string undo_label() const;
  [[nodiscard]] std::string redo_label() const;
  void undo();
  void redo();

  /// Increases whenever unmuted_effect() may have changed.
  [[nodiscard]] std::uint64_t version() const { return version_; }

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Why the scene or its assets on the disk could not be loaded.
  [[nodiscard]] const std::vector<Diagnostic>& load_errors() const { return load_errors_; }

  /// Every file that the document has been read from, which no export may replace.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;

  /// Whether closing it would lose anything.
  [[nodiscard]] bool modified() const;

  /// Reloads the files that changed on the disk, but never over unsaved edits.
  void poll();

  /// Whether the file changed on the disk while there are unsaved edits. The next two calls resolve
  /// the conflict.
  [[nodiscard]] bool conflict() const;
  void keep_mine();
  void take_theirs();  ///< It can be undone.

  /// Returns false, and writes nothing, if the file on the disk has changes that were not loaded.
  [[nodiscard]] bool save();

  /// Also writes the pending files next to it, and rebases the paths of the other assets.
  void save_as(const std::filesystem::path& file);

 private:
  struct Revision {
    std::string text;
    Muted muted{};
    std::string label{};
  };

  LoadResult load(const std::string& text, Files& cache, std::vector<std::string> settings = {});
  LoadResult load_or_throw(const std::string& text, std::vector<std::string> settings = {});
  void set_current(const LoadResult& loaded);
  void push(Revision revision);
  void go_to(std::size_t revision);
  [[nodiscard]] std::vector<std::filesystem::path> asset_files() const;
  void read_disk();
  bool reload(const std::string& text);
  [[nodiscard]] std::string rebase_paths(const std::filesystem::path& folder,
                                         const std::string& text) const;

  Source source_;
  std::vector<Revision> history_;
  std::size_t current_ = 0;
  bool in_gesture_ = false;
  std::uint64_t version_ = 0;
  std::string variant_;

  std::optional<Effect> effect_;
  std::optional<SceneText> scene_;
  std::vector<Diagnostic> warnings_;
  std::vector<Diagnostic> load_errors_;

  Files assets_;  ///< The last assets that loaded, so that a broken one blocks no edit.
  platform::FileWatcher watcher_;
  std::optional<std::string> disk_;  ///< The file's contents, if it can be read.
};

}  // namespace mote::edit
