#include "editor/dialogs.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "platform/files.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kDialogLabelEdge = 150;

/// Resolves a typed path, which may be absolute or start with ~/.
fs::path resolve_path(const fs::path& folder, const std::string& name) {
  return (folder / expand_home(name)).lexically_normal();
}

}  // namespace

std::optional<std::size_t> dialog_buttons(const Context& context,
                                          const std::vector<std::string>& texts, bool enter) {
  const auto button_width = [](const std::string& text) {
    return std::max(92.0F, std::ceil(text_size(text).x) + 28);
  };
  float width = -8;
  for (const std::string& text : texts) width += button_width(text) + 8;
  ImGui::Dummy({0, 10});
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - width);
  std::optional<std::size_t> chosen;
  for (std::size_t i = texts.size(); i-- > 0;) {
    if (button(texts[i].c_str(), texts[i], i == 0 ? Style::primary : Style::plain,
               button_width(texts[i])))
      chosen = i;
    if (i > 0) ImGui::SameLine(0, 8);
  }
  if (enter && context.window.pressed(SpecialKey::enter)) chosen = 0;
  if (context.window.pressed(SpecialKey::escape)) chosen = texts.size() - 1;
  return chosen;
}

bool end_dialog(bool done) {
  if (done) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return !done;
}

std::string expand_home(const std::string& name) {
  const auto home = platform::home_folder();
  const bool tilde = home && (name == "~" || name.starts_with("~/"));
  return tilde ? home->string() + name.substr(1) : name;
}

bool Prompt::show(Context& context) const {
  if (!begin_dialog("question", title, 480)) return true;
  paragraph(text, kTextDim);
  std::vector<std::string> texts;
  texts.reserve(answers.size());
  for (const Answer& answer : answers) texts.push_back(answer.text);
  const auto chosen = dialog_buttons(context, texts);
  if (chosen && answers[*chosen].action) context.defer(answers[*chosen].action);
  return end_dialog(chosen.has_value());
}

FileDialog::FileDialog(FileRequest request)
    : request_(std::move(request)), name_(request_.save_as.value_or("")) {
  enter(request_.folder);
}

void FileDialog::enter(const fs::path& folder) {
  std::error_code error;
  fs::directory_iterator entry(folder, error);
  error_ = error ? folder.string() + ": " + error.message() : "";
  if (error) return;
  request_.folder = folder.has_filename() ? folder : folder.parent_path();
  folders_.clear();
  files_.clear();
  const std::vector<std::string>& wanted = request_.extensions;
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const std::string ending = lower_case(entry->path().extension().string());
    if (name.starts_with('.')) continue;
    if (std::error_code ignored; entry->is_directory(ignored)) {
      folders_.push_back(name);
    } else if (wanted.empty() || std::count(wanted.begin(), wanted.end(), ending) > 0) {
      files_.push_back(name);
    }
  }
  std::sort(folders_.begin(), folders_.end());
  std::sort(files_.begin(), files_.end());
}

void FileDialog::show_listing(bool& accepted) {
  std::optional<fs::path> next;
  if (icon_button("↑", "The folder above", Style::plain)) next = request_.folder.parent_path();
  ImGui::SameLine();
  if (std::string folder = request_.folder.string();
      text_field("folder", folder, ImGui::GetContentRegionAvail().x)) {
    next = resolve_path(request_.folder, folder);
  }
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kSunken);
  ImGui::BeginChild("listing", {0, 280}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
  int id = 0;
  for (const std::string& folder : folders_) {
    if (list_item(id++, "▸ " + folder + '/', false)) next = request_.folder / folder;
  }
  for (const std::string& file : files_) {
    if (list_item(id++, "   " + file, file == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
      name_ = file;
      accepted = ImGui::IsMouseDoubleClicked(0);
    }
  }
  if (id == 0) label("Nothing here that fits", kTextDim);
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (next) enter(*next);
}

bool FileDialog::accept(Context& context) {
  wants_focus_ = true;
  if (name_.empty()) return false;
  fs::path file = resolve_path(request_.folder, name_);
  std::error_code error;
  if (is_directory(file, error)) {
    enter(file);
    name_ = request_.save_as.value_or("");
    return false;
  }
  if (request_.save_as && !file.has_extension()) file += fs::path(*request_.save_as).extension();
  const bool there = exists(file, error);
  if (request_.save_as ? !is_directory(file.parent_path(), error) : !there) {
    error_ = request_.save_as ? "There is no such folder." : "There is no such file.";
    return false;
  }
  if (request_.save_as && there && std::exchange(to_replace_, file) != file) {
    error_ = file.filename().string() + " is there already. Save again to replace it.";
    return false;
  }
  context.defer([chosen = request_.chosen, file] { chosen(file); });
  return true;
}

bool FileDialog::show(Context& context) {
  if (!begin_dialog("file", request_.title, 620)) return true;
  bool accepted = false;
  show_listing(accepted);
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  if (ImGui::InputTextWithHint(
          "##name", "A name or a path", &name_,
          ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
    accepted = true;
  }
  label(error_, kAccent);
  const auto chosen = dialog_buttons(context, {request_.save_as ? "Save" : "Open", "Cancel"},
                                     !ImGui::GetIO().WantTextInput);
  return end_dialog(chosen == 1 || ((accepted || chosen == 0) && accept(context)));
}

std::string document_stem(const edit::Document& document) {
  return fs::path(document.title()).stem().string();
}

bool show_keys_dialog(Context& context) {
  constexpr std::pair<const char*, const char*> kKeys[] = {
      {"Space", "Play or pause"},
      {"←  →  Home", "One step back or on, or to the start"},
      {"L", "Loop"},
      {"1 to 7", "Move, attract, repel, emit, fire, fling, stir"},
      {"F", "Fit the canvas"},
      {"H", "Show the handles"},
      {"B  Shift+B", "Change the backdrop; choose an image"},
      {"E", "Show the effect as it will be exported"},
      {"F11", "Fill the window"},
      {"↑  ↓", "Select the entry above or below"},
      {"F2  M  S  Del", "Rename, mute, solo or delete it"},
      {"Ctrl+C  V  D", "Copy, paste or duplicate it"},
      {"Ctrl+F", "Find a setting, or a scene"},
      {"Right drag", "Pan, with any tool"}};
  if (!begin_dialog("keys", "Keys", 480)) return true;
  for (const auto& [keys, does] : kKeys) {
    label(keys, kTextDim);
    ImGui::SameLine(kDialogLabelEdge);
    label(does);
  }
  return end_dialog(dialog_buttons(context, {"Close"}).has_value());
}

}  // namespace mote::editor
