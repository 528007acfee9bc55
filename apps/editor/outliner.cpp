// The lists of emitters, fields and colliders, the parameters, and the scene's warnings.
#include <algorithm>

#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "editor/parameters_panel.hpp"
#include "editor/session.hpp"
#include "effect/field_types.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kMaxNotes = 30;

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
  const std::size_t index = edit::last_index(entry);
  if (ImGui::MenuItem("Rename", "F2")) session.wants_name = true;
  if (ImGui::MenuItem("Duplicate", "Ctrl+D")) {
    session.select_after([&document, entry] { return edit::duplicate_entry(document, entry); });
  }
  if (ImGui::MenuItem("Mute", "M", document.muted().contains(entry))) {
    session.context.defer([&document, entry] { edit::toggle_mute(document, entry); });
  }
  if (ImGui::MenuItem("Move up", nullptr, false, index > 0)) move_to(session, entry, index - 1);
  if (ImGui::MenuItem("Move down", nullptr, false,
                      index + 1 < document.scene().count(edit::parent_path(entry)))) {
    move_to(session, entry, index + 1);
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Delete", "Del")) {
    session.context.defer([&document, entry] { edit::remove_entry(document, entry); });
  }
}

void show_row(Session& session, const Path& path, std::string_view text, float width, bool dim) {
  const bool selected = session.selection == path;
  button("row", "", selected ? Style::chosen : Style::quiet, width);
  draw_text(ImGui::GetItemRectMin() + ImVec2(8, 0), ImGui::GetItemRectMax() - ImVec2(4, 0), text,
            with_alpha(selected ? kAccent : kText, dim ? 0.45F : 1));
  if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) {
    session.select_after([path] { return path; });
  }
}

void show_entry(Session& session, const Path& entry) {
  edit::Document& document = session.document;
  const bool muted = document.muted().contains(entry);
  const std::string name = edit::entry_name(document, entry);
  const char* list = std::get<std::string>(entry[0]).c_str();
  const std::size_t index = edit::last_index(entry);

  show_row(session, entry, name, ImGui::GetContentRegionAvail().x - kRow - kGap, muted);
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
      move_to(session, edit::parent_path(entry) / from, index);
    }
    ImGui::EndDragDropTarget();
  }
  if (ImGui::BeginPopupContextItem("menu")) {
    show_entry_menu(session, entry);
    ImGui::EndPopup();
  }
  ImGui::SameLine();
  if (icon_button(muted ? "○" : "◉",
                  muted ? "Unmute" : "Mute, here and in exports. It is not saved.")) {
    session.context.defer([&document, entry] { edit::toggle_mute(document, entry); });
  }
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

void show_outliner(Session& session, PanelRect area) {
  begin_panel("outliner", area.low, area.high, {8, 10}, ImGuiWindowFlags_None);
  if (session.document.effect()) {
    show_row(session, {}, "Scene", ImGui::GetContentRegionAvail().x, false);
    for (const SchemaNode& list : schema_root().tables) {
      if (!list.is_list) continue;
      const Path path{std::string(list.name)};
      ImGui::PushID(list.path.c_str());
      show_heading(session, list);
      for (std::size_t i = 0; i < session.document.scene().count(path); ++i) {
        ImGui::PushID(static_cast<int>(i));
        show_entry(session, path / i);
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
