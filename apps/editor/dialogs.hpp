// The modal dialogs. Each show() returns false once its dialog has closed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bake/request.hpp"
#include "editor/session.hpp"

namespace mote::editor {

struct Prompt {
  struct Answer {
    std::string text;
    Action action{};
  };

  std::string title;
  std::string text;
  std::vector<Answer> answers;  ///< Enter chooses the first, and Escape the last.

  bool show(Context& context) const;
};

class FileDialog {
 public:
  explicit FileDialog(FileRequest request);

  bool show(Context& context);

 private:
  void enter(const std::filesystem::path& folder);
  void show_listing(bool& accepted);
  bool accept(Context& context);

  FileRequest request_;
  std::vector<std::string> folders_;
  std::vector<std::string> files_;
  std::string name_;
  std::string error_;
  std::filesystem::path to_replace_;  ///< The existing file that the user was warned about.
  bool wants_focus_ = true;
};

/// It keeps its choices from one export to the next.
class ExportDialog {
 public:
  explicit ExportDialog(const edit::Document& document);

  /// Sets `request` if the user confirms.
  bool show(Session& session, std::optional<bake::Request>& request);

 private:
  void show_options(const Canvas& canvas);
  [[nodiscard]] bake::Request request_for(const edit::Document& document) const;

  std::size_t format_ = 0;
  std::string name_;  ///< Without its extension.
  double scale_ = 100;
  std::optional<double> duration_;
  double fps_ = 30;
  bool transparent_ = false;
  bool loop_ = false;
};

/// The default name for a document's files, without an extension.
std::string document_stem(const edit::Document& document);

bool show_keys_dialog(Context& context);

}  // namespace mote::editor
