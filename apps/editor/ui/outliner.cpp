// The lists of emitters, fields and colliders, and the scene's warnings.
#include <algorithm>

#include "editor/model/edits.hpp"
#include "editor/model/values.hpp"
#include "editor/ui/session.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kMostNotes = 30;

/// The schema explains a choice as a whole, and not its values.
std::string gloss_of(std::string_view type) {
  constexpr std::pair<std::string_view, const char*> kGlosses[] = {
      {"point", "pulls or pushes, like a planet"},
      {"target", "pulls evenly from any distance"},
      {"vortex", "swirls about a place"},
      {"wind", "carries particles along"},
      {"turbulence", "stirs them in eddies"}};
  for (const auto& [known, gloss] : kGlosses) {
    if (type == known) return std::string(": ") + gloss;
  }
  return "";
}

/// The kinds of entry that a list offers: the choices of its `type`, or of its shape's.
std::span<const std::string_view> types_of(const SchemaNode& list) {
  if (list.name == "emitter") return {};
  const SchemaNode* shape = list.table("shape");
  const Key* type = find_key((shape != nullptr ? *shape : list).keys, "type");
  return type != nullptr ? std::get<Choice>(type->slot).names : std::span<const std::string_view>();
}

void show_heading(Session& session, const SchemaNode& list) {
  const std::string name(list.name);
  const auto add = [&](std::string_view type) {
    session.select_after(
        [&session, name, type] { return add_table(session.document, {name}, std::string(type)); });
  };
  ImGui::Dummy({0, 4});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 6);
  label(heading_of(name) + 's', kDim, Font::small);
  align_right(kRow);
  const auto types = types_of(list);
  if (icon_button("+", "New " + name, Style::plain))
    types.empty() ? add("") : ImGui::OpenPopup("types");
  if (!ImGui::BeginPopup("types")) return;
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (list_item(static_cast<int>(i), heading_of(types[i]) + gloss_of(types[i]), false))
      add(types[i]);
  }
  ImGui::EndPopup();
}

void move_to(Session& session, const Path& entry, std::size_t to) {
  session.select_after([&session, entry, to] {
    move_entry(session.document, entry, to);
    return parent_of(entry) / to;
  });
}

void show_entry_menu(Session& session, const Path& entry) {
  Document& document = session.document;
  const std::size_t index = index_of(entry);
  if (ImGui::MenuItem("Rename", "F2")) session.wants_name = true;
  if (ImGui::MenuItem("Duplicate", "Ctrl+D")) {
    session.select_after([&document, entry] { return duplicate_entry(document, entry); });
  }
  if (ImGui::MenuItem("Mute", "M", document.muted().contains(entry))) {
    session.desk.later([&document, entry] { toggle_mute(document, entry); });
  }
  if (ImGui::MenuItem("Move up", nullptr, false, index > 0)) move_to(session, entry, index - 1);
  if (ImGui::MenuItem("Move down", nullptr, false,
                      index + 1 < document.scene().count(parent_of(entry)))) {
    move_to(session, entry, index + 1);
  }
  ImGui::Separator();
  if (ImGui::MenuItem("Delete", "Del")) {
    session.desk.later([&document, entry] { remove_entry(document, entry); });
  }
}

void show_row(Session& session, const Path& path, std::string_view text, float width, bool dim) {
  const bool selected = session.selection == path;
  button("row", "", selected ? Style::chosen : Style::quiet, width);
  paint(ImGui::GetItemRectMin() + ImVec2(8, 0), ImGui::GetItemRectMax() - ImVec2(4, 0), text,
        faded(selected ? kAccent : kInk, dim ? 0.45F : 1));
  if (ImGui::IsItemClicked(0) || ImGui::IsItemClicked(1)) {
    session.select_after([path] { return path; });
  }
}

void show_entry(Session& session, const Path& entry) {
  Document& document = session.document;
  const bool muted = document.muted().contains(entry);
  const std::string name = name_of_entry(document, entry);
  const char* list = std::get<std::string>(entry[0]).c_str();
  const std::size_t index = index_of(entry);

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
      move_to(session, parent_of(entry) / from, index);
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
    session.desk.later([&document, entry] { toggle_mute(document, entry); });
  }
}

void show_notes(const char* heading, const std::vector<Diagnostic>& notes) {
  if (notes.empty()) return;
  ImGui::Dummy({0, 6});
  ImGui::Separator();
  ImGui::Indent(6);
  label(heading, kAccent, Font::small);
  for (std::size_t i = 0; i < std::min(notes.size(), kMostNotes); ++i) {
    paragraph(notes[i].key, kInk, Font::small);
    paragraph(notes[i].cause, kDim, Font::small);
    ImGui::Dummy({0, 4});
  }
  ImGui::Unindent(6);
}

}  // namespace

void show_outliner(Session& session, Area area) {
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
  }
  show_notes("⚠ Warnings", session.document.warnings());
  show_notes("⚠ From the conversion", session.document.source().notes);
  ImGui::End();
}

}  // namespace mote::editor
