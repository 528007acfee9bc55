// The modal windows. Each show() gives false once its dialog has closed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "editor/ui/session.hpp"

namespace mote::editor {

struct Question {
  struct Answer {
    std::string text;
    Action action{};
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;  ///< Enter gives the first, and Escape the last.

  bool show(Desk& desk) const;
};

class FileDialog {
 public:
  explicit FileDialog(FileRequest request);

  bool show(Desk& desk);

 private:
  void enter(const std::filesystem::path& folder);
  void show_listing(bool& accepted);
  bool accept(Desk& desk);

  FileRequest request_;
  std::vector<std::string> folders_;
  std::vector<std::string> files_;
  std::string name_;
  std::string error_;
  std::filesystem::path to_replace_;  ///< What the user has been warned of.
  bool wants_focus_ = true;
};

/// It keeps its choices from one export to the next.
class ExportDialog {
 public:
  explicit ExportDialog(const Document& document);

  /// Sets `request` if the user goes ahead.
  bool show(Session& session, std::optional<cli::Render>& request);

 private:
  void show_options(const Canvas& canvas);
  [[nodiscard]] cli::Render request_for(const Document& document) const;

  std::size_t format_ = 0;
  std::string name_;  ///< Without its extension.
  double scale_ = 100;
  std::optional<double> duration_;
  double fps_ = 30;
  bool transparent_ = false;
  bool loop_ = false;
};

/// The name that a document's files are offered under.
std::string stem_of(const Document& document);

bool show_keys_dialog(Desk& desk);

}  // namespace mote::editor
