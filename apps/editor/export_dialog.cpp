#include "editor/export_dialog.hpp"

#include <algorithm>

#include "edit/edits.hpp"
#include "editor/dialogs.hpp"
#include "editor/export_options.hpp"
#include "encode/sheet_files.hpp"

namespace mote::editor {
namespace {

namespace fs = std::filesystem;

constexpr float kMaxWidth = 1180;
constexpr float kMaxBodyHeight = 660;
constexpr float kFrameHeight = 136;  // of all that is above and below the body
constexpr float kOptionsWidth = 340;
constexpr float kSummaryHeight = 84;
constexpr float kButtonsHeight = 39;
constexpr double kFirstFps = 30;

/// A file that the tasks would replace, or an empty path.
fs::path first_existing_output(const ExportView& view) {
  for (const edit::ExportTask& task : view.tasks()) {
    const bake::Request& request = task.request;
    const std::size_t frame = request.frames.value_or(FrameRange{}).first;
    fs::path file = frame_file(request.output, frame).value_or(request.output);
    std::error_code error;
    if (request.sheet && !exists(file, error)) file = encode::json_beside(file);
    if (exists(file, error)) return file;
  }
  return {};
}

}  // namespace

const std::vector<Export>& ExportDialog::saved() const {
  return bake::exports_of(*session_.document.effect());
}

void ExportDialog::select(std::optional<std::size_t> index) {
  index_ = index;
  if (index) {
    loaded_ = edit::fingerprint(draft_ = saved()[*index]);
    return;
  }
  draft_ = {.file = stem_ + encode::formats().front().name_suffix(),
            .variant = variant_,
            .fps = kFirstFps};
}

/// Undo, a reload or Save as may have changed what the draft came from.
void ExportDialog::follow_document() {
  const edit::Document& document = session_.document;
  const std::string old_stem = std::exchange(stem_, document_stem(document));
  const bool other_variant = std::exchange(variant_, document.variant()) != document.variant();
  if (draft_.file.empty() || (index_ && *index_ >= saved().size())) {
    return select(saved().empty() ? std::nullopt : std::optional<std::size_t>(0));
  }
  if (index_) {
    if (edit::fingerprint(saved()[*index_]) != loaded_) select(index_);
    return;
  }
  if (other_variant) edit::set_variant(draft_, variant_);
  if (draft_.file.starts_with(old_stem + '.')) draft_.file.replace(0, old_stem.size(), stem_);
}

Export ExportDialog::entry() {
  follow_document();
  return edit::without_unused_options(draft_);
}

void ExportDialog::open() {
  follow_document();
  if (!index_ && draft_.time) draft_.time = session_.timeline->target_time();
}

void ExportDialog::show_saved_exports(float width) {
  edit::Document& document = session_.document;
  const Export now = edit::without_unused_options(draft_);
  const bool changed = index_ && edit::fingerprint(now) != loaded_;
  const std::string title =
      index_ ? saved()[*index_].file + (changed ? "  ●" : "") : "Not saved in the scene";
  if (begin_dropdown("saved", title, width)) {
    for (std::size_t i = 0; i < saved().size(); ++i) {
      if (list_item(static_cast<int>(i), saved()[i].file, index_ == i)) select(i);
    }
    if (list_item(-1, "A new export", false)) select(std::nullopt);
    ImGui::EndPopup();
  }
  const auto save_button = [&](const char* text, std::optional<std::size_t> index) {
    ImGui::SameLine();
    if (!button(text, text)) return;
    session_.context.defer([this, &document, index] {
      select(edit::save_export(document, index, edit::without_unused_options(draft_)));
    });
  };
  ImGui::BeginDisabled(!view_.error().empty() || (index_ && !changed));
  save_button(index_ ? "Update" : "Save in the scene", index_);
  tooltip("Keeps these options as an [[export]], which `mote export` makes again");
  ImGui::EndDisabled();
  if (!index_) return;
  const auto same_file = [&](const Export& other) { return other.file == now.file; };
  ImGui::BeginDisabled(!view_.error().empty() ||
                       std::any_of(saved().begin(), saved().end(), same_file));
  save_button("Save as another", std::nullopt);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (!button("remove", "Remove")) return;
  session_.context.defer([this, &document, index = *index_] {
    edit::remove_entry(document, {std::string(kExportKey), index});
    index_.reset();
  });
}

void ExportDialog::show_summary(const fs::path& existing) const {
  if (!view_.error().empty()) return paragraph(view_.error(), kRed);
  paragraph(view_.describe_size());
  ImGui::SameLine(0, 12);
  paragraph(view_.describe_frames(), kTextDim);
  paragraph(view_.describe_sheet(), kTextDim);
  const std::vector<edit::ExportTask>& tasks = view_.tasks();
  std::string files = fs::path(tasks.front().request.output).lexically_normal().string();
  if (tasks.size() > 1) files += ", and " + std::to_string(tasks.size() - 1) + " more";
  paragraph(files, kTextDim, Font::small);
  std::string notes = existing.empty() ? "" : existing.filename().string() + " is there already. ";
  if (!session_.document.muted().empty()) notes += "What is muted is left out. ";
  paragraph(notes + view_.plan()->warning, kAccent, Font::small);
}

void ExportDialog::show_preview(ImVec2 size) {
  const float left = ImGui::GetCursorPosX();
  if (draft_.sheet) {
    if (button("sheet", "Sheet", shows_sheet_ ? Style::chosen : Style::quiet)) shows_sheet_ = true;
    ImGui::SameLine();
    if (button("frames", "Animation", shows_sheet_ ? Style::quiet : Style::chosen))
      shows_sheet_ = false;
  } else {
    label("Preview", kTextDim);
  }
  if (const Export now = edit::without_unused_options(draft_);
      now.transparent || now.premultiplied) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + size.x - 220);
    label("Shown over", kTextDim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left + size.x - 140);
    if (session_.context.backdrop.show_menu(140)) choose_view_backdrop(session_);
  }
  ImGui::Dummy({size.x, size.y - kRow - kGap});
  const PanelRect area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  ImGui::GetWindowDrawList()->AddRectFilled(area.low, area.high, kSunken, kRounding);
  ImGui::PushClipRect(area.low, area.high, true);
  draft_.sheet&& shows_sheet_ ? view_.show_sheet(area) : view_.show_animation(area);
  ImGui::PopClipRect();
}

bool ExportDialog::show(std::vector<Export>& chosen) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool typing = ImGui::GetIO().WantTextInput;
  if (!begin_dialog("export", "Export", std::min(screen.x - 24, kMaxWidth))) return true;
  const bool has_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
  view_.update(entry());
  const float top = ImGui::GetCursorPosY();
  ImGui::SetCursorPos({128, 14});
  show_saved_exports(kOptionsWidth - 138);
  ImGui::SetCursorPosY(top);

  const float height = std::clamp(screen.y - kFrameHeight, 200.0F, kMaxBodyHeight);
  ImGui::BeginChild("options", {kOptionsWidth, height + kButtonsHeight});
  show_export_options(session_, draft_, view_.plan(), view_.layout());
  ImGui::EndChild();
  const Export now = entry();
  view_.update(now);
  const fs::path existing = first_existing_output(view_);

  ImGui::SameLine(0, 12);
  ImGui::BeginGroup();
  const float width = ImGui::GetContentRegionAvail().x;
  show_preview({width, height - kSummaryHeight - kGap});
  ImGui::BeginChild("summary", {width, kSummaryHeight});
  show_summary(existing);
  ImGui::EndChild();
  ImGui::EndGroup();

  ImGui::SetCursorPosY(top + height);
  std::vector<std::string> texts{existing.empty() ? "Export" : "Replace", "Close"};
  if (!saved().empty()) texts.insert(texts.begin() + 1, "Export all that are saved");
  std::optional<std::size_t> pressed =
      dialog_buttons(session_.context, texts, !typing && !has_menu);
  const bool escaped = session_.context.window.pressed(SpecialKey::escape);
  if (escaped && has_menu) close_popups_above();
  if ((escaped && (typing || has_menu)) || (pressed == 0 && !view_.error().empty()))
    pressed.reset();
  if (pressed == 0) chosen = {now};
  if (pressed == 1 && !saved().empty()) chosen = saved();
  return end_dialog(pressed.has_value());
}

}  // namespace mote::editor
