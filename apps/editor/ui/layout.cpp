// Where the parts of the window go, and its menus and keys.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "editor/model/edits.hpp"
#include "editor/model/sources.hpp"
#include "editor/ui/app.hpp"

namespace mote::editor {
namespace {

constexpr float kBarHeight = 37;
constexpr float kOutlinerWidth = 200;
constexpr float kInspectorWidth = 384;
constexpr float kTimelineHeight = 146;
constexpr float kWelcomeHeight = 96;
constexpr std::size_t kMostFaults = 5;

int code(Special key) { return static_cast<int>(key); }

/// The scene, then the entries of its lists, as the outliner has them.
void select_neighbour(Session& session, int way) {
  std::vector<Path> rows{{}};
  for (const SchemaNode& list : schema_root().tables) {
    const Path path{std::string(list.name)};
    for (std::size_t i = 0; list.is_list && i < session.document.scene().count(path); ++i) {
      rows.push_back(path / i);
    }
  }
  const auto row = std::find(rows.begin(), rows.end(), session.selection) - rows.begin() + way;
  if (row >= 0 && row < std::ssize(rows)) session.selection = rows[static_cast<std::size_t>(row)];
}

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
  // Those that are not enabled never run, so they may name what is not there.
  const bool sound = !browsing_ && work_->session.player;
  const bool entry = sound && !work_->session.selection.empty();
  const std::string undo = sound ? work_->session.document.undo_label() : "";
  const std::string redo = sound ? work_->session.document.redo_label() : "";
  const auto with = [this](void (*act)(Session&)) { return [this, act] { act(work_->session); }; };
  const Action redo_it = with([](Session& s) { s.document.redo(); });
  commands.insert(
      commands.end(),
      {{"Edit", "Undo", "Ctrl+Z", 'z', kCtrl, !undo.empty(),
        with([](Session& s) { s.document.undo(); }), undo},
       {"Edit", "Redo", "Ctrl+Shift+Z", 'z', kCtrl | kShift, !redo.empty(), redo_it, redo},
       {"", "", "", 'y', kCtrl, !redo.empty(), redo_it},
       {"Edit", "Duplicate", "Ctrl+D", 'd', kCtrl, entry,
        with([](Session& s) { s.selection = duplicate_entry(s.document, s.selection); })},
       {"Edit", "Rename", "F2", code(Special::f2), kPlain, entry,
        with([](Session& s) { s.wants_name = true; })},
       {"Edit", "Mute", "M", 'm', kPlain, entry,
        with([](Session& s) { toggle_mute(s.document, s.selection); })},
       {"Edit", "Delete", "Del", code(Special::erase), kPlain, entry,
        with([](Session& s) { remove_entry(s.document, s.selection); })},
       {"Edit", "Find a setting", "Ctrl+F", 'f', kCtrl, sound,
        with([](Session& s) { s.wants_search = true; })},
       {"View", "Fit the canvas", "F", 'f', kPlain, sound, [this] { work_->viewport.fit(); }},
       {"View", "Next background", "B", 'b', kPlain, sound,
        [this] { work_->viewport.next_backdrop(); }},
       {"View", "Show or hide handles", "H", 'h', kPlain, sound,
        [this] { work_->viewport.handles = !work_->viewport.handles; }},
       {"View", "Fill the window", "F11", code(Special::f11), kPlain, sound,
        [this] { clean_ = !clean_; }},
       {"", "", "", code(Special::escape), kPlain, sound,
        [this] { clean_ ? void(clean_ = false) : void(work_->session.tool = Tool::move); }},
       {"", "", "", code(Special::up), kPlain, sound,
        with([](Session& s) { select_neighbour(s, -1); })},
       {"", "", "", code(Special::down), kPlain, sound,
        with([](Session& s) { select_neighbour(s, 1); })},
       {"", "", "", ' ', kPlain, sound,
        with([](Session& s) { s.player->playing = !s.player->playing; })},
       {"", "", "", 'l', kPlain, sound,
        with([](Session& s) { s.player->looping = !s.player->looping; })},
       {"", "", "", code(Special::home), kPlain, sound,
        with([](Session& s) { s.player->seek(0); })},
       {"", "", "", code(Special::left), kPlain, sound,
        with([](Session& s) { s.player->step_back(); })},
       {"", "", "", code(Special::right), kPlain, sound,
        with([](Session& s) { s.player->step_forward(); })}});
  for (int i = 0; i <= static_cast<int>(Tool::fling); ++i) {
    commands.push_back({"", "", "", '1' + i, kPlain, sound,
                        [this, i] { work_->session.tool = static_cast<Tool>(i); }});
  }
}

std::vector<App::Command> App::commands() {
  const bool sound = !browsing_ && work_->session.player;
  const auto resize = [this](float by) {
    return [this, by] { desk_.window.zoom = std::clamp(desk_.window.zoom + by, 0.75F, 4.0F); };
  };
  std::vector<Command> commands{
      {"File", "New effect", "Ctrl+N", 'n', kCtrl, true, [this] { open_source(blank_source()); }},
      {"File", "Open…", "Ctrl+O", 'o', kCtrl, true, [this] { ask_to_open(); }},
      {"File", "Gallery", "Ctrl+G", 'g', kCtrl, work_ != nullptr,
       [this] { browsing_ = !browsing_; }},
      {"File", "Save", "Ctrl+S", 's', kCtrl, sound, [this] { save(); }},
      {"File", "Save as…", "Ctrl+Shift+S", 's', kCtrl | kShift, sound, [this] { save_as(); }},
      {"File", "Export…", "Ctrl+E", 'e', kCtrl, sound && !export_, [this] { exporting_ = true; }},
      {"File", "Quit", "Ctrl+Q", 'q', kCtrl, true, [this] { quit(); }}};
  add_scene_commands(commands);
  commands.insert(
      commands.end(),
      {{"View", "Larger interface", "Ctrl+=", '=', kCtrl, true, resize(0.25F)},
       {"View", "Smaller interface", "Ctrl+-", '-', kCtrl, true, resize(-0.25F)},
       {"Help", "Keys", "F1", code(Special::f1), kPlain, true, [this] { showing_keys_ = true; }}});
  return commands;
}

void App::show_export_state() {
  if (export_) {
    align_right(300);
    ImGui::ProgressBar(static_cast<float>(export_->progress()), {216, kRow}, "");
    paint(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
          export_->cancelling() ? "Cancelling…"
                                : "Exporting " + fixed(100 * export_->progress(), 0) + '%',
          kInk, 0.5F);
    ImGui::SameLine();
    if (button("cancel", "Cancel", Style::plain, 80)) export_->cancel();
  } else if (!browsing_ && work_->session.player) {
    align_right(164);
    if (button("save", "Save", Style::plain, 72)) desk_.later([this] { save(); });
    ImGui::SameLine();
    if (button("export", "Export…", Style::primary, 88)) exporting_ = true;
  }
}

void App::show_menus(Area area, const std::vector<Command>& commands) {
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
          desk_.later(command.action);
      }
      ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
    ImGui::SameLine(0, 0);
  }
  if (!browsing_) {
    const Document& document = work_->session.document;
    paint(area.low + ImVec2(320, 0), area.high - ImVec2(320, 0),
          document.title() + (document.modified() ? "  ●" : ""), kInk, 0.5F);
  }
  show_export_state();
  ImGui::End();
}

void App::show_welcome(Area area) {
  const float split = area.low.y + kWelcomeHeight;
  begin_panel("welcome", area.low, {area.high.x, split}, {28, 22},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
  label("Start from a scene", kInk, Font::large);
  align_right(work_ ? 400 : 250);
  if (work_) {
    if (button("back", "← Back to editing", Style::quiet, 146))
      desk_.later([this] { browsing_ = false; });
    ImGui::SameLine();
  }
  if (button("open", "Open a file…", Style::plain, 116)) ask_to_open();
  ImGui::SameLine();
  if (button("new", "New effect", Style::primary, 120)) {
    desk_.later([this] { open_source(blank_source()); });
  }
  paragraph(
      "Point at one to see it move, and click to make it yours. Or drop a file on this window.",
      kDim);
  ImGui::End();

  if (work_) work_->viewport.invalidate();
  if (const std::string name = gallery_.show({{area.low.x, split}, area.high}); !name.empty()) {
    desk_.later([this, name] { open_source(built_in_source(name)); });
  }
}

void App::show_banner(Area area) {
  Document& document = work_->session.document;
  const std::vector<Diagnostic>& faults = document.faults();
  if (faults.empty() && !document.conflict()) return;
  const ImU32 color = faults.empty() ? kAccent : kRed;
  begin_overlay("banner", {(area.low.x + area.high.x) / 2, area.low.y + 12}, 0,
                std::min(720.0F, area.high.x - area.low.x - 24), color);
  if (!faults.empty()) {
    paragraph(document.effect()
                  ? "What is on the disk cannot be loaded. The last good effect plays on."
                  : "This file has errors. Mend it in a text editor, and it will load.",
              kRed);
  }
  for (std::size_t i = 0; i < std::min(faults.size(), kMostFaults); ++i) {
    Diagnostic fault = faults[i];
    fault.file = std::filesystem::path(fault.file).filename();
    paragraph(to_string(fault), kInk, Font::small);
  }
  if (document.conflict()) {
    paragraph(document.title() + " has changed on the disk, and you have unsaved edits.", kAccent);
    if (button("mine", "Keep my edits")) desk_.later([&document] { document.keep_mine(); });
    ImGui::SameLine();
    if (button("theirs", "Load the file")) desk_.later([&document] { document.take_theirs(); });
    tooltip("Undo brings your edits back");
  }
  ImGui::End();
}

void App::show_notice(Area area) {
  const auto& notice = desk_.notice;
  if (ImGui::GetTime() >= notice.until) return;
  begin_overlay("notice", {(area.low.x + area.high.x) / 2, area.high.y - 34}, 1,
                std::min(measure(notice.text).x + 24, area.high.x - area.low.x - 24),
                notice.bad ? kRed : kRaised, ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
  paragraph(notice.text, notice.bad ? kRed : kInk);
  ImGui::End();
}

void App::show_workspace(Area area) {
  Session& session = work_->session;
  Area canvas = area;
  if (!clean_) {
    // The gaps of one point between the panels are their borders.
    const float left = area.low.x + kOutlinerWidth;
    const float right = area.high.x - kInspectorWidth;
    const float bottom = area.high.y - kTimelineHeight;
    canvas = {{left + 1, area.low.y + kBarHeight}, {right - 1, bottom}};
    show_outliner(session, {area.low, {left, area.high.y}});
    work_->inspector.show({{right, area.low.y}, area.high});
    work_->viewport.show_toolbar({{left + 1, area.low.y}, {right - 1, canvas.low.y}});
    show_timeline(session, {{left + 1, bottom}, {right - 1, area.high.y}});
  }
  work_->viewport.show(canvas, clean_);
  if (std::exchange(work_->viewport.wants_clean_view, false)) {
    clean_ = true;
    desk_.notify("Press Esc to bring the panels back");
  }
  show_banner(canvas);
  show_notice(canvas);
}

bool App::has_dialog() const {
  return !questions_.empty() || file_dialog_ || exporting_ || showing_keys_;
}

void App::show_dialog() {
  if (desk_.file_request) file_dialog_.emplace(*std::exchange(desk_.file_request, std::nullopt));
  if (!questions_.empty()) {
    if (!questions_.front().show(desk_)) questions_.pop_front();
  } else if (file_dialog_) {
    if (!file_dialog_->show(desk_)) file_dialog_.reset();
  } else if (showing_keys_) {
    showing_keys_ = show_keys_dialog(desk_);
  } else if (exporting_) {
    Session& session = work_->session;
    if (!work_->export_dialog) work_->export_dialog.emplace(session.document);
    std::optional<cli::Render> request;
    exporting_ = work_->export_dialog->show(session, request);
    if (!request) return;
    request->options = options_;
    desk_.later([this, request] {
      export_ = std::make_unique<ExportJob>(work_->session.document.played(), *request);
    });
  }
}

void App::show_frame() {
  const std::vector<Command> all = commands();
  const bool typing = ImGui::GetIO().WantTextInput;
  const bool occupied = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || ImGui::IsAnyMouseDown();
  if (!has_dialog() && desk_.window.pressed(Special::escape)) close_popups();

  Area area{{0, 0}, ImGui::GetIO().DisplaySize};
  clean_ = clean_ && !browsing_;
  if (!clean_) {
    show_menus({area.low, {area.high.x, kBarHeight}}, all);
    area.low.y = kBarHeight + 1;
  }
  if (browsing_) {
    show_welcome(area);
    show_notice(area);
  } else {
    show_workspace(area);
  }
  show_dialog();

  for (const Command& command : all) {
    // Keys belong to a field that is being typed in, but for those of the File menu.
    const bool heard = !typing || std::strcmp(command.menu, "File") == 0;
    if (heard && !occupied && command.enabled &&
        desk_.window.pressed(command.key, command.modifiers)) {
      typing ? void(deferred_ = command.action) : desk_.later(command.action);
      if (typing) finish_typing();
      return;
    }
  }
  if (deferred_) desk_.later(std::exchange(deferred_, {}));
}

}  // namespace mote::editor
