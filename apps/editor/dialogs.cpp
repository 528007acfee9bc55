#include "editor/dialogs.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/schema.hpp"
#include "encode/formats.hpp"
#include "platform/files.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kDialogLabelEdge = 150;

/// Shows the row of buttons that closes a dialog, and returns the chosen one. Enter chooses the
/// first if `enter` is set, and Escape the last.
std::optional<std::size_t> buttons(const Context& context, const std::vector<std::string>& texts,
                                   bool enter = true) {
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

/// Resolves a typed path, which may be absolute or start with ~/.
fs::path resolve_path(const fs::path& folder, const std::string& name) {
  const auto home = platform::home_folder();
  const bool tilde = home && (name == "~" || name.starts_with("~/"));
  return (folder / (tilde ? home->string() + name.substr(1) : name)).lexically_normal();
}

/// A file that the export would replace, or an empty path.
fs::path first_existing_output(const bake::Request& request) {
  std::string first = request.output;
  if (const std::size_t number = first.rfind("%04d"); number != std::string::npos) {
    first.replace(number, 4, "0000");
  }
  const fs::path json = request.sheet ? fs::path(first).replace_extension(".json") : fs::path();
  std::error_code error;
  return fs::exists(first, error) ? fs::path(first) : exists(json, error) ? json : fs::path();
}

float begin_row(const char* name) {
  label(name, kTextDim);
  ImGui::SameLine(kDialogLabelEdge);
  return ImGui::GetContentRegionAvail().x;
}

}  // namespace

bool Prompt::show(Context& context) const {
  if (!begin_dialog("question", title, 480)) return true;
  paragraph(text, kTextDim);
  std::vector<std::string> texts;
  texts.reserve(answers.size());
  for (const Answer& answer : answers) texts.push_back(answer.text);
  const auto chosen = buttons(context, texts);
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
  const auto chosen = buttons(context, {request_.save_as ? "Save" : "Open", "Cancel"},
                              !ImGui::GetIO().WantTextInput);
  return end_dialog(chosen == 1 || ((accepted || chosen == 0) && accept(context)));
}

std::string document_stem(const edit::Document& document) {
  return fs::path(document.title()).stem();
}

ExportDialog::ExportDialog(const edit::Document& document) : name_(document_stem(document)) {}

bake::Request ExportDialog::request_for(const edit::Document& document) const {
  const encode::Format& format = encode::formats()[format_];
  const Canvas canvas = document.effect()->canvas();
  const auto side = [&](int full) {
    return std::max(1, static_cast<int>(std::lround(full * scale_ / 100)));
  };
  bake::Request request;
  request.scene =
      document.source().file.empty() ? document.title() : document.source().file.string();
  request.inputs = document.inputs();
  // The name may already have the suffix.
  const std::string suffix = name_.ends_with(format.name_suffix()) ? "" : format.name_suffix();
  request.output = resolve_path(document.source().folder, name_ + suffix);
  request.width = side(canvas.width);
  request.height = side(canvas.height);
  request.alpha =
      transparent_ && format.alpha != encode::AlphaSupport::none ? Alpha::straight : Alpha::none;
  request.sheet = format.layout == encode::Layout::sheet;
  if (format.layout == encode::Layout::still) return request;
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
  const auto formats = encode::formats();
  if (begin_dropdown("format", formats[format_].title, begin_row("Format"))) {
    for (std::size_t i = 0; i < formats.size(); ++i) {
      if (list_item(static_cast<int>(i), formats[i].title, i == format_)) format_ = i;
    }
    ImGui::EndPopup();
  }
  const encode::Format& format = encode::formats()[format_];
  ImGui::SetNextItemWidth(begin_row("Name or path"));
  ImGui::InputText("##name", &name_, ImGuiInputTextFlags_AutoSelectAll);
  number("Size", scale_, {kScale, "%", 100});
  ImGui::BeginDisabled(format.layout == encode::Layout::still);
  if (double seconds = duration_.value_or(canvas.duration);
      number("Duration", seconds, {kSeconds, "s"})) {
    duration_ = seconds;
  }
  number("Frame rate", fps_, {kFps, "1/s", 30});
  begin_row("Seamless loop");
  check_box("loop", loop_);
  ImGui::EndDisabled();
  ImGui::BeginDisabled(format.alpha == encode::AlphaSupport::none);
  begin_row("Transparent");
  check_box("transparent", transparent_);
  ImGui::EndDisabled();
}

bool ExportDialog::show(Session& session, std::optional<bake::Request>& request) {
  const bool typing = ImGui::GetIO().WantTextInput;
  if (!begin_dialog("export", "Export", 520)) return true;
  show_options(session.document.effect()->canvas());
  bake::Request wanted = request_for(session.document);
  if (!wanted.duration) wanted.time = session.timeline->time();

  ImGui::Dummy({0, 6});
  const std::string size = std::to_string(wanted.width) + " × " + std::to_string(wanted.height);
  paragraph(wanted.time ? size + " px, at " + format_fixed(*wanted.time, 2) + " s"
                        : format_fixed(std::max(1.0, *wanted.duration * fps_), 0) + " frames of " +
                              size + " px",
            kTextDim, Font::small);
  paragraph(wanted.output, kTextDim, Font::small);
  const fs::path taken = first_existing_output(wanted);
  const bool there = !taken.empty();
  if (there) paragraph(taken.filename().string() + " is there already.", kAccent, Font::small);
  if (!session.document.muted().empty())
    paragraph("What is muted is left out.", kAccent, Font::small);

  const auto chosen = buttons(session.context, {there ? "Replace" : "Export", "Cancel"}, !typing);
  if (chosen == 0) request = wanted;
  return end_dialog(chosen.has_value());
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
      {"F11", "Fill the window"},
      {"↑  ↓", "Select the entry above or below"},
      {"F2  M  S  Del", "Rename, mute, solo or delete it"},
      {"Ctrl+C  V  D", "Copy, paste or duplicate it"},
      {"Ctrl+F", "Find a setting, or a scene"},
      {"Right drag", "Pan, with any tool"}};
  if (!begin_dialog("keys", "Keys", 480)) return true;
  for (const auto& [keys, does] : kKeys) {
    begin_row(keys);
    label(does);
  }
  return end_dialog(buttons(context, {"Close"}).has_value());
}

}  // namespace mote::editor
