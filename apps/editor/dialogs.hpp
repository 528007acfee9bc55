// The modal dialogs. Each show() returns false once its dialog has closed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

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

bool show_keys_dialog(Context& context);

/// Shows the row of buttons that closes a dialog, and returns the chosen one. Enter chooses the
/// first if `enter` is set, and Escape the last.
std::optional<std::size_t> dialog_buttons(const Context& context,
                                          const std::vector<std::string>& texts, bool enter = true);

/// Ends what begin_dialog() began, and returns whether the dialog stays open.
bool end_dialog(bool done);

/// The default name for a document's files, without an extension.
std::string document_stem(const edit::Document& document);

/// Replaces a leading ~ in a typed path by the home folder.
std::string expand_home(const std::string& name);

}  // namespace mote::editor
