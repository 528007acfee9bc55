#include "editor/ui/dialogs.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/strings.hpp"
#include "effect/schema.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kDialogLabelEdge = 150;

struct Format {
  const char* name;
  const char* ending;
  bool sheet = false;
  bool still = false;
  bool opaque = false;
};

constexpr Format kFormats[] = {{"Animated GIF", ".gif"},
                               {"Sprite sheet, with JSON", ".png", true},
                               {"Picture of this moment", ".png", false, true},
                               {"Numbered frames", "_%04d.png"},
                               {"Animated PNG", ".apng"},
                               {"Animated WebP", ".webp"},
                               {"WebM video", ".webm"},
                               {"MP4 video", ".mp4", false, false, true}};

/// A row of buttons that ends a dialog. Gives the one that was chosen; Enter chooses the first, if
/// `enter` allows it, and Escape the last.
std::optional<std::size_t> buttons(const Desk& desk, const std::vector<std::string>& texts,
                                   bool enter = true) {
  const auto width_of = [](const std::string& text) {
    return std::max(92.0F, std::ceil(measure(text).x) + 28);
  };
  float width = -8;
  for (const std::string& text : texts) width += width_of(text) + 8;
  ImGui::Dummy({0, 10});
  ImGui::SetCursorPosX(ImGui::GetWindowContentRegionMax().x - width);
  std::optional<std::size_t> chosen;
  for (std::size_t i = texts.size(); i-- > 0;) {
    if (button(texts[i].c_str(), texts[i], i == 0 ? Style::primary : Style::plain,
               width_of(texts[i])))
      chosen = i;
    if (i > 0) ImGui::SameLine(0, 8);
  }
  if (enter && desk.window.pressed(Special::enter)) chosen = 0;
  if (desk.window.pressed(Special::escape)) chosen = texts.size() - 1;
  return chosen;
}

bool end_dialog(bool done) {
  if (done) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return !done;
}

/// A name from a field, which may be absolute or start with ~/.
fs::path resolved(const fs::path& folder, const std::string& name) {
  const char* home = std::getenv("HOME");
  const bool tilde = home != nullptr && (name == "~" || name.starts_with("~/"));
  return (folder / (tilde ? home + name.substr(1) : name)).lexically_normal();
}

/// A file that the export would replace, or an empty path.
fs::path first_in_the_way(const cli::Render& request) {
  std::string first = request.output;
  if (const std::size_t number = first.rfind("%04d"); number != std::string::npos) {
    first.replace(number, 4, "0000");
  }
  const fs::path json = request.sheet ? fs::path(first).replace_extension(".json") : fs::path();
  std::error_code error;
  return fs::exists(first, error) ? fs::path(first) : exists(json, error) ? json : fs::path();
}

float begin_row(const char* name) {
  label(name, kDim);
  ImGui::SameLine(kDialogLabelEdge);
  return ImGui::GetContentRegionAvail().x;
}

}  // namespace

bool Question::show(Desk& desk) const {
  if (!begin_dialog("question", title, 480)) return true;
  paragraph(text, kDim);
  std::vector<std::string> texts;
  texts.reserve(answers.size());
  for (const Answer& answer : answers) texts.push_back(answer.text);
  const auto chosen = buttons(desk, texts);
  if (chosen && answers[*chosen].action) desk.later(answers[*chosen].action);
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
    const std::string name = entry->path().filename();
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
  if (std::string folder = request_.folder;
      text_field("folder", folder, ImGui::GetContentRegionAvail().x)) {
    next = resolved(request_.folder, folder);
  }
  ImGui::PushStyleColor(ImGuiCol_ChildBg, kWell);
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
  if (id == 0) label("Nothing here that fits", kDim);
  ImGui::EndChild();
  ImGui::PopStyleColor();
  if (next) enter(*next);
}

bool FileDialog::accept(Desk& desk) {
  wants_focus_ = true;
  if (name_.empty()) return false;
  fs::path file = resolved(request_.folder, name_);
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
  desk.later([chosen = request_.chosen, file] { chosen(file); });
  return true;
}

bool FileDialog::show(Desk& desk) {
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
  const auto chosen =
      buttons(desk, {request_.save_as ? "Save" : "Open", "Cancel"}, !ImGui::GetIO().WantTextInput);
  return end_dialog(chosen == 1 || ((accepted || chosen == 0) && accept(desk)));
}

std::string stem_of(const Document& document) { return fs::path(document.title()).stem(); }

ExportDialog::ExportDialog(const Document& document) : name_(stem_of(document)) {}

cli::Render ExportDialog::request_for(const Document& document) const {
  const Format& format = kFormats[format_];
  const Canvas canvas = document.effect()->canvas();
  const auto side = [&](int full) {
    return std::max(1, static_cast<int>(std::lround(full * scale_ / 100)));
  };
  cli::Render request;
  request.scene =
      document.source().file.empty() ? document.title() : document.source().file.string();
  // A name may be given with its ending.
  const std::string ending = name_.ends_with(format.ending) ? "" : format.ending;
  request.output = resolved(document.source().folder, name_ + ending);
  request.width = side(canvas.width);
  request.height = side(canvas.height);
  request.alpha = transparent_ && !format.opaque ? Alpha::straight : Alpha::none;
  request.sheet = format.sheet;
  if (format.still) return request;
  request.duration = duration_.value_or(canvas.duration);
  request.fps = fps_;
  request.loop = loop_;
  return request;
}

void ExportDialog::show_options(const Canvas& canvas) {
  static constexpr Limits kScale{.low = 1, .high = 1000, .whole = true};
  static constexpr Limits kSeconds{.low = 0.01, .high = 1e6};
  static constexpr Limits kFps{.low = 1, .high = 1000, .whole = true};
  const auto number = [](const char* name, double& value, const NumberStyle& style) {
    if (!number_field(name, value, begin_row(name), style)) return false;
    value = std::clamp(value, style.limits.low, style.limits.high);
    return true;
  };
  if (begin_dropdown("format", kFormats[format_].name, begin_row("Format"))) {
    for (std::size_t i = 0; i < std::size(kFormats); ++i) {
      if (list_item(static_cast<int>(i), kFormats[i].name, i == format_)) format_ = i;
    }
    ImGui::EndPopup();
  }
  const Format& format = kFormats[format_];
  ImGui::SetNextItemWidth(begin_row("Name or path"));
  ImGui::InputText("##name", &name_, ImGuiInputTextFlags_AutoSelectAll);
  number("Size", scale_, {kScale, "%", 100});
  ImGui::BeginDisabled(format.still);
  if (double seconds = duration_.value_or(canvas.duration);
      number("Duration", seconds, {kSeconds, "s"})) {
    duration_ = seconds;
  }
  number("Frame rate", fps_, {kFps, "1/s", 30});
  begin_row("Seamless loop");
  check_box("loop", loop_);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(format.opaque);
  begin_row("Transparent");
  check_box("transparent", transparent_);
  ImGui::EndDisabled();
}

bool ExportDialog::show(Session& session, std::optional<cli::Render>& request) {
  const bool typing = ImGui::GetIO().WantTextInput;
  if (!begin_dialog("export", "Export", 520)) return true;
  show_options(session.document.effect()->canvas());
  cli::Render wanted = request_for(session.document);
  if (!wanted.duration) wanted.time = session.player->time();

  ImGui::Dummy({0, 6});
  const std::string size = std::to_string(wanted.width) + " × " + std::to_string(wanted.height);
  paragraph(wanted.time
                ? size + " px, at " + fixed(*wanted.time, 2) + " s"
                : fixed(std::max(1.0, *wanted.duration * fps_), 0) + " frames of " + size + " px",
            kDim, Font::small);
  paragraph(wanted.output, kDim, Font::small);
  const fs::path taken = first_in_the_way(wanted);
  const bool there = !taken.empty();
  if (there) paragraph(taken.filename().string() + " is there already.", kAccent, Font::small);
  if (!session.document.muted().empty())
    paragraph("What is muted is left out.", kAccent, Font::small);

  const auto chosen = buttons(session.desk, {there ? "Replace" : "Export", "Cancel"}, !typing);
  if (chosen == 0) request = wanted;
  return end_dialog(chosen.has_value());
}

bool show_keys_dialog(Desk& desk) {
  constexpr std::pair<const char*, const char*> kKeys[] = {
      {"Space", "Play or pause"},
      {"←  →  Home", "One step back or on, or to the start"},
      {"L", "Loop"},
      {"1 to 6", "Move, attract, repel, emit, fire, fling"},
      {"F", "Fit the canvas"},
      {"H  B", "Show the handles; change the background"},
      {"F11", "Fill the window"},
      {"↑  ↓", "Select the entry above or below"},
      {"F2  M  Del", "Rename, mute or delete it"},
      {"Ctrl+D", "Duplicate it"},
      {"Ctrl+F", "Find a setting"},
      {"Right drag", "Pan, with any tool"}};
  if (!begin_dialog("keys", "Keys", 480)) return true;
  for (const auto& [keys, does] : kKeys) {
    begin_row(keys);
    label(does);
  }
  return end_dialog(buttons(desk, {"Close"}).has_value());
}

}  // namespace mote::editor
