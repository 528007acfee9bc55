// The window's layout, menus and keyboard shortcuts.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "edit/edits.hpp"
#include "edit/sources.hpp"
#include "editor/app.hpp"

namespace mote::editor {
namespace {

constexpr float kBarHeight = 37;
constexpr float kOutlinerWidth = 200;
constexpr float kInspectorWidth = 384;
constexpr float kWelcomeHeight = 96;
constexpr std::size_t kMaxErrors = 5;

int code(SpecialKey key) { return static_cast<int>(key); }

/// A box that floats over the canvas. Call ImGui::End() after it.
void begin_overlay(const char* id, ImVec2 anchor, float pivot_y, float width, ImU32 rim,
                   ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos(anchor, ImGuiCond_Always, {0.5F, pivot_y});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
  ImGui::PushStyleColor(ImGuiCol_Border, rim);
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
}

}  // namespace

void App::add_scene_commands(std::vector<Command>& commands) {
  // Disabled commands never run, so they may refer to objects that do not exist.
  const bool loaded = !browsing_ && workspace_->session.timeline;
  const bool entry = loaded && !workspace_->session.selection.empty();
  const std::string undo = loaded ? workspace_->session.document.undo_label() : "";
  const std::string redo = loaded ? workspace_->session.document.redo_label() : "";
  const auto with = [this](void (*act)(Session&)) {
    return [this, act] { act(workspace_->session); };
  };
  const Action redo_it = with([](Session& s) { s.document.redo(); });
  commands.insert(
      commands.end(),
      {{"Edit", "Undo", "Ctrl+Z", 'z', kCtrl, !undo.empty(),
        with([](Session& s) { s.document.undo(); }), undo},
       {"Edit", "Redo", "Ctrl+Shift+Z", 'z', kCtrl | kShift, !redo.empty(), redo_it, redo},
       {"", "", "", 'y', kCtrl, !redo.empty(), redo_it},
       {"Edit", "Copy", "Ctrl+C", 'c', kCtrl, entry, with([](Session& s) { s.copy(s.selection); })},
       {"Edit", "Paste", "Ctrl+V", 'v', kCtrl, loaded, with([](Session& s) { s.paste(); })},
       {"Edit", "Duplicate", "Ctrl+D", 'd', kCtrl, entry,
        with([](Session& s) { s.selection = edit::duplicate_entry(s.document, s.selection); })},
       {"Edit", "Rename", "F2", code(SpecialKey::f2), kNoModifiers, entry,
        with([](Session& s) { s.wants_name = true; })},
       {"Edit", "Mute", "M", 'm', kNoModifiers, entry,
        with([](Session& s) { edit::toggle_mute(s.document, s.selection); })},
       {"Edit", "Solo", "S", 's', kNoModifiers, entry,
        with([](Session& s) { edit::toggle_solo(s.document, s.selection); })},
       {"Edit", "Delete", "Del", code(SpecialKey::erase), kNoModifiers, entry,
        with([](Session& s) { edit::remove_entry(s.document, s.selection); })},
       {"Edit", "Find a setting", "Ctrl+F", 'f', kCtrl, loaded,
        with([](Session& s) { s.wants_search = true; })},
       {"View", "Fit the canvas", "F", 'f', kNoModifiers, loaded,
        [this] { workspace_->viewport.fit(); }},
       {"", "", "", 'f', kCtrl, browsing_, [this] { gallery_.wants_search = true; }},
       {"View", "Next backdrop", "B", 'b', kNoModifiers, loaded,
        [this] { context_.backdrop.next(); }},
       {"View", "Backdrop image…", "Shift+B", 'b', kShift, loaded, with(choose_view_backdrop)},
       {"View", "As it will be exported", "E", 'e', kNoModifiers, loaded,
        [this] { workspace_->viewport.as_exported = !workspace_->viewport.as_exported; }},
       {"View", "Show or hide handles", "H", 'h', kNoModifiers, loaded,
        [this] { workspace_->viewport.handles = !workspace_->viewport.handles; }},
       {"View", "Fill the window", "F11", code(SpecialKey::f11), kNoModifiers, loaded,
        [this] { panels_hidden_ = !panels_hidden_; }},
       {"", "", "", code(SpecialKey::escape), kNoModifiers, loaded,
        [this] {
          panels_hidden_ ? void(panels_hidden_ = false)
                         : void(workspace_->session.tool = Tool::move);
        }},
       {"", "", "", code(SpecialKey::up), kNoModifiers, loaded,
        with([](Session& s) { select_neighbour(s, -1); })},
       {"", "", "", code(SpecialKey::down), kNoModifiers, loaded,
        with([](Session& s) { select_neighbour(s, 1); })},
       {"", "", "", ' ', kNoModifiers, loaded,
        with([](Session& s) { s.timeline->playing = !s.timeline->playing; })},
       {"", "", "", 'l', kNoModifiers, loaded,
        with([](Session& s) { s.timeline->looping = !s.timeline->looping; })},
       {"", "", "", code(SpecialKey::home), kNoModifiers, loaded,
        with([](Session& s) { s.timeline->seek(0); })},
       {"", "", "", code(SpecialKey::left), kNoModifiers, loaded,
        with([](Session& s) { s.timeline->step_back(); })},
       {"", "", "", code(SpecialKey::right), kNoModifiers, loaded,
        with([](Session& s) { s.timeline->step_forward(); })}});
  for (int i = 0; i <= static_cast<int>(Tool::stir); ++i) {
    commands.push_back({"", "", "", '1' + i, kNoModifiers, loaded,
                        [this, i] { workspace_->session.tool = static_cast<Tool>(i); }});
  }
}

std::vector<App::Command> App::commands() {
  const bool loaded = !browsing_ && workspace_->session.timeline;
  const auto resize = [this](float by) {
    return
        [this, by] { context_.window.zoom = std::clamp(context_.window.zoom + by, 0.75F, 4.0F); };
  };
  const auto saved_exports = [this]() -> const std::vector<Export>& {
    return bake::exports_of(*workspace_->session.document.effect());
  };
  std::vector<Command> commands{
      {"File", "New effect", "Ctrl+N", 'n', kCtrl, true,
       [this] { open_source(edit::blank_source()); }},
      {"File", "Open…", "Ctrl+O", 'o', kCtrl, true, [this] { ask_to_open(); }},
      {"File", "Gallery", "Ctrl+G", 'g', kCtrl, workspace_ != nullptr,
       [this] { browsing_ = !browsing_; }},
      {"File", "Save", "Ctrl+S", 's', kCtrl, loaded, [this] { save(); }},
      {"File", "Save as…", "Ctrl+Shift+S", 's', kCtrl | kShift, loaded, [this] { save_as(); }},
      {"File", "Export…", "Ctrl+E", 'e', kCtrl, loaded && !export_, [this] { ask_to_export(); }},
      {"File", "Export all that are saved", "Ctrl+Shift+E", 'e', kCtrl | kShift,
       loaded && !export_ && !saved_exports().empty(),
       [this, saved_exports] { start_export(saved_exports()); }},
      {"File", "Quit", "Ctrl+Q", 'q', kCtrl, true, [this] { quit(); }}};
  add_scene_commands(commands);
  commands.insert(commands.end(),
                  {{"View", "Larger interface", "Ctrl+=", '=', kCtrl, true, resize(0.25F)},
                   {"View", "Smaller interface", "Ctrl+-", '-', kCtrl, true, resize(-0.25F)},
                   {"Help", "Keys", "F1", code(SpecialKey::f1), kNoModifiers, true,
                    [this] { showing_keys_ = true; }}});
  return commands;
}

void App::show_export_state() {
  if (export_) {
    align_right(300);
    ImGui::ProgressBar(static_cast<float>(export_->progress()), {216, kRow}, "");
    draw_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
              export_->cancelled()
                  ? "Cancelling…"
                  : "Exporting " + format_fixed(100 * export_->progress(), 0) + '%',
              kText, 0.5F);
    ImGui::SameLine();
    if (button("cancel", "Cancel", Style::plain, 80)) export_->cancel();
  } else if (!browsing_ && workspace_->session.timeline) {
    align_right(164);
    if (button("save", "Save", Style::plain, 72)) context_.defer([this] { save(); });
    ImGui::SameLine();
    if (button("export", "Export…", Style::primary, 88)) ask_to_export();
  }
}

void App::show_menus(PanelRect area, const std::vector<Command>& commands) {
  begin_panel("menus", area.low, area.high, {8, 6});
  for (const char* menu : {"File", "Edit", "View", "Help"}) {
    if (button(menu, menu, ImGui::IsPopupOpen(menu) ? Style::plain : Style::quiet))
      ImGui::OpenPopup(menu);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, area.high.y - 2});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {24, 10});
    if (ImGui::BeginPopup(menu)) {
      for (const Command& command : commands) {
        if (std::strcmp(command.menu, menu) != 0) continue;
        std::string name = command.name + (' ' + command.detail);
        std::replace(name.begin(), name.end(), '_', ' ');
        if (ImGui::MenuItem(name.c_str(), command.key_name, false, command.enabled))
          context_.defer(command.action);
      }
      ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
    ImGui::SameLine(0, 0);
  }
  if (!browsing_) {
    const edit::Document& document = workspace_->session.document;
    draw_text(area.low + ImVec2(320, 0), area.high - ImVec2(320, 0),
              document.title() + (document.modified() ? "  ●" : ""), kText, 0.5F);
  }
  show_export_state();
  ImGui::End();
}

void App::show_welcome(PanelRect area) {
  const float split = area.low.y + kWelcomeHeight;
  begin_panel("welcome", area.low, {area.high.x, split}, {28, 22},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
  label("Start from a scene", kText, Font::large);
  align_right(workspace_ ? 400 : 250);
  if (workspace_) {
    if (button("back", "← Back to editing", Style::quiet, 146))
      context_.defer([this] { browsing_ = false; });
    ImGui::SameLine();
  }
  if (button("open", "Open a file…", Style::plain, 116)) ask_to_open();
  ImGui::SameLine();
  if (button("new", "New effect", Style::primary, 120)) {
    context_.defer([this] { open_source(edit::blank_source()); });
  }
  paragraph(
      "Point at one to see it move, and click to make it yours. Or drop a file on this window.",
      kTextDim);
  ImGui::End();

  if (workspace_) {
    workspace_->viewport.invalidate();
    workspace_->export_view.rest();
  }
  if (const std::string name = gallery_.show({{area.low.x, split}, area.high}); !name.empty()) {
    context_.defer([this, name] { open_source(edit::built_in_source(name)); });
  }
}

void App::show_banner(PanelRect area) {
  edit::Document& document = workspace_->session.document;
  const std::vector<Diagnostic>& load_errors = document.load_errors();
  if (load_errors.empty() && !document.conflict()) return;
  const ImU32 color = load_errors.empty() ? kAccent : kRed;
  begin_overlay("banner", {(area.low.x + area.high.x) / 2, area.low.y + 12}, 0,
                std::min(720.0F, area.high.x - area.low.x - 24), color);
  if (!load_errors.empty()) {
    paragraph(document.effect()
                  ? "What is on the disk cannot be loaded. The last good effect plays on."
                  : "This file has errors. Fix it in a text editor, and it will load.",
              kRed);
  }
  for (std::size_t i = 0; i < std::min(load_errors.size(), kMaxErrors); ++i) {
    Diagnostic diagnostic = load_errors[i];
    diagnostic.file = std::filesystem::path(diagnostic.file).filename().string();
    paragraph(to_string(diagnostic), kText, Font::small);
  }
  if (document.conflict()) {
    paragraph(document.title() + " has changed on the disk, and you have unsaved edits.", kAccent);
    if (button("mine", "Keep my edits")) context_.defer([&document] { document.keep_mine(); });
    ImGui::SameLine();
    if (button("theirs", "Load the file")) context_.defer([&document] { document.take_theirs(); });
    tooltip("Undo brings your edits back");
  }
  ImGui::End();
}

void App::show_notice(PanelRect area) {
  const auto& notice = context_.notice;
  if (ImGui::GetTime() >= notice.until) return;
  begin_overlay("notice", {(area.low.x + area.high.x) / 2, area.high.y - 34}, 1,
                std::min(text_size(notice.text).x + 24, area.high.x - area.low.x - 24),
                notice.is_error ? kRed : kRaised,
                ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
  paragraph(notice.text, notice.is_error ? kRed : kText);
  ImGui::End();
}

void App::show_workspace(PanelRect area) {
  Session& session = workspace_->session;
  PanelRect canvas = area;
  if (!panels_hidden_) {
    // The gaps of one point between the panels are their borders.
    const float left = area.low.x + kOutlinerWidth;
    const float right = area.high.x - kInspectorWidth;
    const float bottom = area.high.y - timeline_panel_height(session, area.high.y);
    canvas = {{left + 1, area.low.y + kBarHeight}, {right - 1, bottom}};
    show_outliner(session, {area.low, {left, area.high.y}});
    workspace_->inspector.show({{right, area.low.y}, area.high});
    workspace_->viewport.show_toolbar({{left + 1, area.low.y}, {right - 1, canvas.low.y}});
    show_timeline_panel(session, {{left + 1, bottom}, {right - 1, area.high.y}});
  }
  if (exporting_ || (workspace_->viewport.as_exported && session.timeline)) {
    // The live effect would take the preview's processor time.
    workspace_->viewport.invalidate();
    if (!exporting_) workspace_->export_view.show_panel(canvas, workspace_->export_dialog.entry());
  } else {
    workspace_->export_view.rest();
    workspace_->viewport.show(canvas, panels_hidden_);
  }
  if (std::exchange(workspace_->viewport.wants_panels_hidden, false)) {
    panels_hidden_ = true;
    context_.notify("Press Esc to bring the panels back");
  }
  show_banner(canvas);
  show_notice(canvas);
}

bool App::has_dialog() const {
  return !prompts_.empty() || file_dialog_ || exporting_ || showing_keys_;
}

void App::show_dialog() {
  if (context_.file_request)
    file_dialog_.emplace(*std::exchange(context_.file_request, std::nullopt));
  if (!prompts_.empty()) {
    if (!prompts_.front().show(context_)) prompts_.pop_front();
  } else if (file_dialog_) {
    if (!file_dialog_->show(context_)) file_dialog_.reset();
  } else if (showing_keys_) {
    showing_keys_ = show_keys_dialog(context_);
  } else if (exporting_) {
    std::vector<Export> chosen;
    exporting_ = workspace_->export_dialog.show(chosen);
    if (!chosen.empty()) context_.defer([this, chosen] { start_export(chosen); });
  }
}

void App::show_frame() {
  const std::vector<Command> all = commands();
  const bool typing = ImGui::GetIO().WantTextInput;
  const bool input_captured =
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || ImGui::IsAnyMouseDown();
  if (!has_dialog() && context_.window.pressed(SpecialKey::escape)) close_popups();

  PanelRect area{{0, 0}, ImGui::GetIO().DisplaySize};
  panels_hidden_ = panels_hidden_ && !browsing_;
  if (!panels_hidden_) {
    show_menus({area.low, {area.high.x, kBarHeight}}, all);
    area.low.y = kBarHeight + 1;
  }
  if (browsing_) {
    show_welcome(area);
    show_notice(area);
  } else {
    gallery_.rest();
    show_workspace(area);
  }
  show_dialog();

  for (const Command& command : all) {
    // While a text field has focus, only the File menu's shortcuts work.
    const bool receives_keys = !typing || std::strcmp(command.menu, "File") == 0;
    if (receives_keys && !input_captured && !has_dialog() && command.enabled &&
        context_.window.pressed(command.key, command.modifiers)) {
      typing ? void(deferred_ = command.action) : context_.defer(command.action);
      if (typing) finish_typing();
      return;
    }
  }
  if (deferred_) context_.defer(std::exchange(deferred_, {}));
}

}  // namespace mote::editor
