// Crash recovery: copies of unsaved work on the disk.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "edit/document.hpp"
#include "platform/files.hpp"

namespace mote::edit {

/// $XDG_STATE_HOME/mote/recovery, or the same under ~/.local/state.
std::filesystem::path recovery_folder();

/// One draft in its own folder, which is locked while this object lives. The draft stays on the
/// disk unless it is discarded.
class RecoveryDraft {
 public:
  /// Creates an empty draft. Nothing is written until there is unsaved work.
  explicit RecoveryDraft(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The newest draft that no running editor holds.
  static std::optional<RecoveryDraft> find_orphan(const std::filesystem::path& folder);

  /// The saved document.
  [[nodiscard]] const Source& source() const { return source_; }

  /// Saves the document if it has unsaved changes, and otherwise discards the draft. Throws
  /// std::runtime_error if it cannot write, and then does not retry until the next change.
  void update(const Document& document);
  void discard();

 private:
  std::filesystem::path folder_;
  std::filesystem::path own_folder_;  ///< Inside `folder_`, or empty if there is no draft.
  platform::FolderLock lock_;
  Source source_;
};

}  // namespace mote::edit
