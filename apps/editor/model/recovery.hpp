// Copies of unsaved work, from which it comes back after a crash.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "editor/model/document.hpp"
#include "encode/descriptor.hpp"

namespace mote::editor {

/// $XDG_STATE_HOME/mote/recovery, or the same under ~/.local/state.
std::filesystem::path recovery_folder();

/// One draft in a folder of its own, which is locked for as long as this lives. The draft outlives
/// it, unless it is discarded.
class Draft {
 public:
  /// A new one. It touches the disk only when there is something to keep.
  explicit Draft(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The newest draft that no running editor holds.
  static std::optional<Draft> find_orphan(const std::filesystem::path& folder);

  /// What it holds.
  [[nodiscard]] const Source& source() const { return source_; }

  /// Follows a document: it writes what is unsaved, and otherwise discards. Throws
  /// std::runtime_error if it cannot write, and then waits for the next change.
  void keep(const Document& document);
  void discard();

 private:
  bool lock();

  std::filesystem::path folder_;
  std::filesystem::path home_;  ///< Within `folder_`. Empty while there is no draft.
  Descriptor lock_;
  Source source_;
};

}  // namespace mote::editor
