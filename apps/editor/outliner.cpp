// The lists of emitters, fields and colliders, the parameters, and the scene's warnings.
#include <algorithm>

#include "edit/edits.hpp"
#include "edit/emitter_tree.hpp"
#include "edit/values.hpp"
#include "editor/parameters_panel.hpp"
#include "editor/session.hpp"
#include "effect/field_types.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kMaxNotes = 30;
constexpr float kIndent = 13;
constexpr std::size_t kMaxIndents = 5;

/// The menu text for adding an entry of this type.
std::string type_label(const SchemaNode& list, std::size_t index, std::string_view type) {
  std::string text = display_name(type);
  if (list.name == "field") text.append(": ").append(field_types()[index].summary);
  return text;
}

/// The types of entry that a list offers: the choices of its `type`, or of its shape's.
std::span<const std::string_view> entry_types(const SchemaNode& list) {
  if (list.name == "emitter") return {};
  const SchemaNode* shape = list.table("shape");
  const Key* type = find_key((shape != nullptr ? *shape : list).keys, "type");
  return type != nullptr ? std::get<Choice>(type->slot).names : std::span<const std::string_view>();
}

void show_heading(Session& session, const SchemaNode& list) {
  const std::string name(list.name);
  const auto add = [&](std::string_view type) {
    session.select_after([&session, name, type] {
      return edit::add_table(session.document, {name}, std::string(type));
    });
  };
  ImGui::Dummy({0, 4});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 6);
  label(display_name(name) + 's', kTextDim, Font::small);
  align_right(kRow);
  const auto types = entry_types(list);
  if (icon_button("+", "New " + name, Style::plain))
    types.empty() ? add("") : ImGui::OpenPopup("types");
  if (!ImGui::BeginPopup("types")) return;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (list_item(static_cast<int>(i), type_label(list, i, types[i]), false)) add(types[i]);
  }
  ImGui::EndPopup();
}

void move_to(Session& session, const Path& entry, std::size_t to) {
  session.select_after([&session, entry, to] {
    edit::move_entry(session.document, entry, to);
    return edit::parent_path(entry) / to;
  });
}

void show_entry_menu(Session& session, const Path& entry) {
  edit::Document& document = session.document;
  Context& context = session.context;
  const std::size_t index = edit::last_index(entry);
  if (ImGui::MenuItem("Rename", "F2")) session.wants_name = true;
  if (ImGui::MenuItem("Copy", "Ctrl+C")) context.defer([&session, entry] { session.copy(entry); });
  if (ImGui::MenuItem("Paste", "Ctrl+V")) context.defer([&session] { session.paste(); });
  if (ImGui::MenuItem("Duplicate", "Ctrl+D")) {
    session.select_after([&document, entry] { return edit::duplicate_entry(document, entry); });
  }
  if (ImGui::MenuItem("Mute", "M", document.muted().entries.contains(entry))) {
    context.defer([&document, entry] { edit::toggle_mute(document, entry); });
  }
  if (ImGui::MenuItem("Solo", "S", document.muted().solo.contains(entry))) {
    context.defer([&document, entry] { edit::toggle_solo(document, entry); });
  }
  // A child stays under its parent, wherever it is in the file.
  const bool emitter = edit::is_emitter(entry);
  if (ImGui::MenuItem(emitter ? "Draw earlier" : "Move up", nullptr, false, index > 0)) {
    move_to(session, entry, index - 1);
  }
  if (ImGui::MenuItem(emitter ? "Draw later" : "Move down", nullptr, false,
                      index + 1 < document.scene().count(edit::parent_path(entry)))) {
    move_to(session, entry, index + 1);
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Delete", "Del")) {
    context.defer([&document, entry] { edit::remove_entry(document, entry); });
  }
}

/// The rows of a list. Only those of emitters are nested.
std::vector<edit::EmitterRow> rows_of(const edit::Document& document, const std::string& list) {
  if (list == "emitter") return edit::emitter_rows(*document.effect());
  std::vector<edit::EmitterRow> rows(document.scene().count({list}));
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].emitter = i;
  return rows;
}

void show_row(Session& session, const Path& path, std::string_view text, float width, bool dim,
              std::size_t depth = 0) {
  const bool selected = session.selection == path;
  button("row", "", selected ? Style::chosen : Style::quiet, width);
  const float indent = 8 + kIndent * static_cast<float>(std::min(depth, kMaxIndents));
  const ImVec2 low = ImGui::GetItemRectMin() + ImVec2(indent, 0);
  if (depth > 0) {
    const ImVec2 corner = low + ImVec2(3.5F - kIndent, kRow / 2);
    const ImVec2 elbow[] = {{corner.x, low.y + 1}, corner, {low.x - 3, corner.y}};
    ImGui::GetWindowDrawList()->AddPolyline(elbow, 3, with_alpha(kTextDim, 0.7F), 0, 1);
  }
  draw_text(low, ImGui::GetItemRectMax() - ImVec2(2, 0), text,
            with_alpha(selected ? kAccent : kText, dim ? 0.45F : 1));
  if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) {
    session.select_after([path] { return path; });
  }
}

void show_switches(Session& session, const Path& entry) {
  edit::Document& document = session.document;
  const bool solo = document.muted().solo.contains(entry);
  const bool muted = document.muted().entries.contains(entry);
  ImGui::SameLine(0, 2);
  if (button("solo", "S", solo ? Style::chosen : Style::quiet, kSmallButton)) {
    session.context.defer([&document, entry] { edit::toggle_solo(document, entry); });
  }
  tooltip(solo ? "End its solo" : "Solo: mute the rest of this list. It is not saved.");
  ImGui::SameLine(0, 0);
  if (icon_button(muted ? "○" : "◉",
                  muted ? "Unmute" : "Mute, here and in exports. It is not saved.")) {
    session.context.defer([&document, entry] { edit::toggle_mute(document, entry); });
  }
}

void show_entry(Session& session, const char* list, const edit::EmitterRow& row) {
  const edit::Document& document = session.document;
  const std::size_t index = row.emitter;
  const Path entry{list, index};
  const std::string name = edit::entry_name(document, entry);
  const float width = ImGui::GetContentRegionAvail().x;
  if (row.kind != edit::EmitterRow::Kind::first) {
    const bool cycle = row.kind == edit::EmitterRow::Kind::cycle;
    show_row(session, entry, (cycle ? "↺ " : "↑ ") + name, width, true, row.depth);
    return tooltip(cycle ? "The chain of spawns returns to " + name
                         : name + " has several parents, and is listed above");
  }
  const float own_width = width - kRow - kSmallButton - 2;
  show_row(session, entry, name, own_width, document.muted().silences(entry), row.depth);
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0)) session.wants_name = true;
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload(list, &index, sizeof index);
    label(name);
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* dropped = ImGui::AcceptDragDropPayload(list)) {
      std::size_t from = 0;
      std::copy_n(static_cast<const char*>(dropped->Data), sizeof from,
                  reinterpret_cast<char*>(&from));
      move_to(session, {list, from}, index);
    }
    ImGui::EndDragDropTarget();
  }
  if (ImGui::BeginPopupContextItem("menu")) {
    show_entry_menu(session, entry);
    ImGui::EndPopup();
  }
  show_switches(session, entry);
}

void show_notes(const char* heading, const std::vector<Diagnostic>& notes) {
  if (notes.empty()) return;
  ImGui::Dummy({0, 6});
  ImGui::Separator();
  ImGui::Indent(6);
  label(heading, kAccent, Font::small);
  for (std::size_t i = 0; i < std::min(notes.size(), kMaxNotes); ++i) {
    paragraph(notes[i].key, kText, Font::small);
    paragraph(notes[i].cause, kTextDim, Font::small);
    ImGui::Dummy({0, 4});
  }
  ImGui::Unindent(6);
}

}  // namespace

void select_neighbour(Session& session, int heading) {
  std::vector<Path> rows{{}};
  for (const char* list : edit::kEntryLists) {
    for (const edit::EmitterRow& row : rows_of(session.document, list)) {
      if (row.kind == edit::EmitterRow::Kind::first) rows.push_back({list, row.emitter});
    }
  }
  const auto row = std::find(rows.begin(), rows.end(), session.selection) - rows.begin() + heading;
  if (row >= 0 && row < std::ssize(rows)) session.selection = rows[static_cast<std::size_t>(row)];
}

void show_outliner(Session& session, PanelRect area) {
  begin_panel("outliner", area.low, area.high, {8, 10}, ImGuiWindowFlags_None);
  if (session.document.effect()) {
    show_row(session, {}, "Scene", ImGui::GetContentRegionAvail().x, false);
    for (const char* list : edit::kEntryLists) {
      ImGui::PushID(list);
      show_heading(session, *schema_root().table(list));
      int id = 0;
      for (const edit::EmitterRow& row : rows_of(session.document, list)) {
        ImGui::PushID(id++);
        show_entry(session, list, row);
        ImGui::PopID();
      }
      ImGui::PopID();
    }
    show_parameters(session);
  }
  show_notes("⚠ Warnings", session.document.warnings());
  show_notes("⚠ From the conversion", session.document.source().import_warnings);
  ImGui::End();
}

}  // namespace mote::editor
