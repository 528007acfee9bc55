#include "editor/inspector.hpp"

#include <algorithm>
#include <cmath>

#include "edit/animated_keys.hpp"
#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "editor/controls.hpp"
#include "effect/image/textures.hpp"
#include "effect/track.hpp"

namespace mote::editor {
namespace {

constexpr float kLabelEdge = 140;  // from the left of the panel
constexpr float kResetWidth = 20;
constexpr float kIndent = 12;
constexpr float kHelpHeight = 84;
constexpr std::size_t kMaxEntries = 200;

/// A collapsible heading. Returns whether it is open.
bool collapsing_header(std::string_view text, bool at_first, float width) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID("open");
  const bool open = storage.GetBool(id, at_first) != button("fold", "", Style::quiet, width);
  storage.SetBool(id, open);
  const ImVec2 low = ImGui::GetItemRectMin();
  draw_text(low + ImVec2(2, 0), ImGui::GetItemRectMax(), open ? "▾" : "▸", kTextDim);
  draw_text(low + ImVec2(16, 0), ImGui::GetItemRectMax(), text, kText);
  return open;
}

std::string usage_hint(const Key& key) {
  if (!key.in_use) return "It has no effect without " + std::string(key.needs) + '.';
  if (is_curve(key)) {
    return "Click to add a point, drag it, right-click to remove it.";
  }
  if (key.limits.drive != Drive::none && !key.limits.endless) {
    return "Drag or click it. Right-click to bind a parameter.";
  }
  const bool numeric = std::holds_alternative<double*>(key.slot) ||
                       std::holds_alternative<Range*>(key.slot) ||
                       std::holds_alternative<Pair*>(key.slot);
  if (key.limits.endless) return "Drag, or click and type. Type inf for no end.";
  return numeric ? "Drag (Shift is finer), or click and type." : "";
}

/// The right edge of the rows, which leaves space for a scroll bar.
float right_edge() { return ImGui::GetWindowPos().x + ImGui::GetWindowWidth() - 10; }

float control_width() {
  return right_edge() - kResetWidth - kSmallButton - ImGui::GetCursorScreenPos().x;
}

/// A line of small text under a control.
void caption(std::string_view text) {
  ImGui::SetCursorScreenPos(
      {ImGui::GetWindowPos().x + kLabelEdge + 2, ImGui::GetCursorScreenPos().y - 2});
  paragraph(text, kTextDim, Font::small);
}

/// Unlike the drag of other tools, it is the share that is kept, so less of it is more.
bool is_drag(const Key& key) { return key.name == "drag"; }

std::string describe_drag(double kept) {
  if (kept >= 1) return "all its speed. Lower it for drag.";
  const double half_life = std::log(0.5) / std::log(std::max(kept, 1e-9)) / 60;
  return format_significant(100 * kept, 5) + "% of its speed each 1/60 s, and half after " +
         (half_life < 10 ? format_significant(half_life, 2) : format_fixed(half_life, 0)) + " s";
}

/// Whether a key has a value or an animation in the text.
bool is_set(const edit::SceneText& text, const Path& path) {
  return text.has(path) || edit::find_animation(text, path);
}

/// Adds or removes the key's keyframe at the playhead.
void keyframe_button(Session& session, const Path& path, bool row_hovered) {
  const std::optional<Path> animation = edit::find_animation(session.document.scene(), path);
  const bool here = animation && session.playhead().keyframe(*animation) != edit::kNone;
  if (button("keyframe", "", Style::quiet, kSmallButton)) {
    session.timeline->playing = false;
    session.change_text("keyframe", [&session, path](edit::SceneText& text) {
      session.playhead().toggle_keyframe(text, path);
    });
  }
  draw_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), here ? "◆" : "◇",
            animation ? kBlue : with_alpha(kTextDim, row_hovered ? 1 : 0.3F), 0.5F);
  tooltip(here        ? "Remove the key at the playhead"
          : animation ? "Add a key at the playhead"
                      : "Animate it, from a key at the playhead");
}

}  // namespace

bool Inspector::is_shown(const Path& path, const Key& key, const SchemaNode* inner) const {
  const bool top = path.size() == shown_.size() + 1;
  if (top && (key.name == kNameKey || (shown_.empty() && inner != nullptr && inner->is_list))) {
    return false;
  }
  if (key.name == kParamsKey || key.name == kVariantKey || key.name == kAnimateKey) return false;
  if (key.name == kFormatKey && !show_all_) return false;
  if (!search_.empty() && !search_.shows(path)) return false;
  // The sprite's own row shows a built-in texture.
  if (key.name == "file" && edit::last_key(edit::parent_path(path)) == "sprite" && !show_all_) {
    return key.in_use && find_texture(*std::get<std::string*>(key.slot)) == nullptr;
  }
  const std::string draw = session_.document.scene().string_at(shown_ / "draw");
  return is_set(session_.document.scene(), path) ||
         (key.in_use && (show_all_ || !search_.empty() || !is_advanced(path, draw)));
}

void Inspector::row(const Path& path, const Key& key, const Key& described,
                    const std::function<void(float)>& control) {
  const bool written = is_set(session_.document.scene(), path);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 edge{ImGui::GetWindowPos().x + kLabelEdge, low.y};
  const float right = right_edge();
  std::string name = is_drag(key) ? "Drag: keeps" : display_name(key.name);
  if (const std::size_t last = name.rfind(' '); text_size(name).x > edge.x - low.x - kGap) {
    if (last != std::string::npos && last + 6 < name.size())
      name.replace(last + 6, name.size(), ".");
  }
  draw_text(low, edge + ImVec2(-kGap, kRow), name,
            !key.in_use ? kAccent
            : written   ? kText
                        : kTextDim);

  ImGui::BeginGroup();
  ImGui::SetCursorScreenPos(edge);
  control(control_width());
  if (is_drag(key)) {
    const Value kept = *session_.playhead().value(path, key);
    caption(describe_drag(edit::number_of(edit::resolved(kept, session_.document.parameters()))));
  }
  if (const edit::SettingMatch* match = search_.find(path);
      match != nullptr && !match->synonym.empty()) {
    caption("for “" + match->synonym + "”");
  }
  ImGui::EndGroup();
  const ImVec2 next = ImGui::GetCursorScreenPos();
  const bool hovered = ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(low, {right, next.y});
  if (hovered || ImGui::IsItemActive()) {
    help_ = {std::string(key.name), std::string(key.help), usage_hint(described)};
    if (&described != &key) help_.text += ' ' + std::string(described.help);
    if (!key.unit.empty()) help_.title += "  (" + std::string(key.unit) + ')';
    if (!key.unset.empty()) help_.text += " Unset: " + std::string(key.unset) + '.';
    std::erase(help_.text, '`');
  }
  if (key.limits.drive != Drive::none && !is_curve(key)) {
    ImGui::SetCursorScreenPos({right - kResetWidth - kSmallButton + 2, low.y});
    keyframe_button(session_, path, hovered);
  }
  if (written) {
    ImGui::SetCursorScreenPos({right - kResetWidth + 2, low.y});
    if (button("reset", hovered ? "↺" : "", Style::quiet, kResetWidth - 2)) {
      session_.context.defer([this, path] { edit::reset(session_.document, path); });
    }
    tooltip("Back to the default");
  }
  ImGui::SetCursorScreenPos(next);
}

void Inspector::show_table(const Path& path, const Key& key, const SchemaNode& schema) {
  const std::vector<Key> keys = table_keys(key, 0);
  const Key& first = schema.keys.front();
  const Path first_path = path / std::string(first.name);
  const bool optional = edit::is_optional(key);
  const bool chooses = !optional && schema.has_shorthand();
  row(path, key, chooses ? first : key, [&](float width) {
    if (key.name == "sprite") return textures_.show(path, key, width);
    if (chooses) return show_control(session_, first_path, keys.front(), width);
    if (!optional) return ImGui::Dummy({width, kRow});
    if (bool on = !keys.empty(); check_box("on", on)) {
      session_.context.defer([this, path, on] {
        on ? void(edit::add_table(session_.document, path)) : edit::reset(session_.document, path);
      });
    }
  });
  ImGui::Indent(kIndent);
  show_keys(path, keys, schema, chooses ? 1 : 0);
  ImGui::Unindent(kIndent);
}

void Inspector::show_list(const Path& path, const Key& key, const SchemaNode& schema) {
  edit::Document& document = session_.document;
  const std::size_t count = document.scene().count(path);
  row(path, key, key, [&](float width) {
    if (button("add", "Add " + std::string(key.name), Style::plain, width)) {
      session_.context.defer([&document, path] { edit::add_table(document, path); });
    }
  });
  ImGui::Indent(kIndent);
  for (std::size_t i = 0; i < std::min(count, kMaxEntries); ++i) {
    const Path entry = path / i;
    ImGui::PushID(static_cast<int>(i));
    const bool open = collapsing_header(edit::entry_name(document, entry), count <= 2,
                                        control_width() - 2 * (kRow + kGap));
    ImGui::SameLine();
    if (icon_button("❐", "Duplicate")) {
      session_.context.defer([&document, entry] { edit::duplicate_entry(document, entry); });
    }
    ImGui::SameLine();
    if (icon_button("✕", "Delete")) {
      session_.context.defer([&document, entry] { edit::remove_entry(document, entry); });
    }
    if (open) show_keys(entry, table_keys(key, i), schema);
    ImGui::PopID();
  }
  if (count > kMaxEntries) label("and " + std::to_string(count - kMaxEntries) + " more", kTextDim);
  ImGui::Unindent(kIndent);
}

void Inspector::show_key(const Path& path, const Key& key, const SchemaNode* inner) {
  // Each entry's controls have their own IDs, so that typed text cannot end up in another entry.
  ImGui::PushID(shown_.empty() ? 0 : static_cast<int>(edit::last_index(shown_)));
  ImGui::PushID(edit::last_key(path).c_str());
  if (inner == nullptr) {
    row(path, key, key, [&](float width) {
      key.name == "texture" ? textures_.show(path, key, width)
                            : show_control(session_, path, key, width);
    });
  } else if (inner->is_list) {
    show_list(path, key, *inner);
  } else {
    show_table(path, key, *inner);
  }
  ImGui::PopID();
  ImGui::PopID();
}

void Inspector::show_keys(const Path& table, const std::vector<Key>& keys, const SchemaNode& schema,
                          std::size_t first) {
  for (std::size_t i = first; i < keys.size(); ++i) {
    const Path path = table / std::string(keys[i].name);
    const SchemaNode* inner = schema.table(keys[i].name);
    if (is_shown(path, keys[i], inner)) show_key(path, keys[i], inner);
  }
}

void Inspector::show_section(const Section& section, const SchemaNode& schema) {
  const auto shown = [&](const Key& key) {
    return is_shown(shown_ / std::string(key.name), key, schema.table(key.name));
  };
  if (std::none_of(section.keys.begin(), section.keys.end(), shown)) return;
  bool open = true;
  if (!section.title.empty()) {
    ImGui::PushID(section.title.data());
    ImGui::Dummy({0, 2});
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(low, {right_edge(), low.y + kRow},
                                              with_alpha(kSunken, 0.6F), kRounding);
    open = collapsing_header(section.title, true, right_edge() - low.x);
    ImGui::PopID();
  }
  if (open) show_keys(shown_, section.keys, schema);
}

void Inspector::show_suggestions() {
  const std::vector<edit::Suggestion> suggestions = search_.suggestions(session_.document, shown_);
  ImGui::Dummy({0, suggestions.empty() ? 0.0F : 4.0F});
  const float width = right_edge() - ImGui::GetCursorScreenPos().x;
  for (const edit::Suggestion& suggestion : suggestions) {
    if (button(suggestion.title.c_str(), "", Style::plain, width)) {
      session_.select_after([this, suggestion] {
        Path selection = edit::follow(session_.document, suggestion);
        if (!suggestion.keeps_search) query_.clear();
        return selection;
      });
    }
    std::string title = suggestion.title;
    title.replace(0, 1, display_name(title.substr(0, 1)));
    const ImVec2 low = ImGui::GetItemRectMin();
    draw_text(low + ImVec2(8, 0), ImGui::GetItemRectMax(), suggestion.adds ? "+" : "→", kAccent);
    draw_text(low + ImVec2(26, 0), ImGui::GetItemRectMax(), title, kText);
    if (ImGui::IsItemHovered()) help_ = {title, suggestion.help, ""};
  }
}

void Inspector::show_body() {
  const SchemaNode& schema = shown_.empty()
                                 ? schema_root()
                                 : *schema_root().table(edit::last_key(edit::parent_path(shown_)));
  std::vector<Key> keys = edit::keys_at(*session_.document.effect(), shown_);
  ImGui::PushID(schema.path.c_str());
  if (is_paged()) {
    for (const Section& section : sections_on_page(keys, page_)) show_section(section, schema);
  } else {
    const auto rank = [&](const Key& key) { return search_.rank(shown_ / std::string(key.name)); };
    std::stable_sort(keys.begin(), keys.end(),
                     [&](const Key& a, const Key& b) { return rank(a) < rank(b); });
    show_keys(shown_, keys, schema);
    show_suggestions();
    if (ImGui::GetCursorPosY() < kRow) label("No setting here has that name", kTextDim);
  }
  ImGui::PopID();
  ImGui::Dummy({0, 8});
}

bool Inspector::is_paged() const { return edit::is_emitter(shown_) && search_.empty(); }

void Inspector::show_tabs() {
  const auto pages = emitter_pages();
  const float width = (ImGui::GetContentRegionAvail().x + 2) / static_cast<float>(pages.size()) - 2;
  ImGui::Dummy({0, 2});
  for (std::size_t i = 0; i < pages.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 2);
    if (button(pages[i], pages[i], i == page_ ? Style::chosen : Style::quiet, width)) page_ = i;
  }
}

void Inspector::show_head(bool paged) {
  const float width = ImGui::GetContentRegionAvail().x;
  if (shown_.empty()) {
    label("Scene", kText, Font::large);
  } else {
    label(display_name(edit::last_key(edit::parent_path(shown_))), kText, Font::large);
    ImGui::SameLine(kLabelEdge);
    if (std::exchange(session_.wants_name, false)) ImGui::SetKeyboardFocusHere();
    const std::string hint = edit::entry_name(session_.document, shown_);
    std::string name = session_.document.scene().string_at(shown_ / "name");
    // Each entry's field has its own ID, so that typed text cannot end up in another entry.
    ImGui::PushID(static_cast<int>(edit::last_index(shown_)));
    if (text_field(edit::last_key(edit::parent_path(shown_)).c_str(), name,
                   ImGui::GetContentRegionAvail().x, hint.c_str())) {
      session_.set(shown_ / "name", name);
    }
    ImGui::PopID();
  }
  search_field("Find a setting", query_, width - 78 - kGap,
               std::exchange(session_.wants_search, false));
  ImGui::SameLine();
  if (!query_.empty()) {
    if (button("clear", "Clear", Style::chosen, 78)) query_.clear();
  } else if (button("all", "Show all", show_all_ ? Style::chosen : Style::quiet, 78)) {
    show_all_ = !show_all_;
  }
  if (paged) show_tabs();
}

void Inspector::show_help() const {
  if (help_.title.empty()) {
    return paragraph("Point at a setting to learn what it does. Grey ones are at their defaults.",
                     kTextDim, Font::small);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 3});
  paragraph(help_.title, kAccent, Font::small);
  paragraph(help_.text, kText, Font::small);
  paragraph(help_.advice, kTextDim, Font::small);
  ImGui::PopStyleVar();
}

void Inspector::show(PanelRect area) {
  const float foot = area.high.y - kHelpHeight;
  const bool loaded = session_.timeline.has_value();
  const bool another = std::exchange(shown_, session_.selection) != session_.selection;
  const bool searched = std::exchange(searched_, query_) != query_;
  if (searched) search_ = edit::SettingSearch(query_);
  const bool paged = is_paged();
  const float head = area.low.y + 2 * kRow + kGap + 20 + (paged ? kRow + 10 : 0);
  const std::size_t page = page_;
  help_ = {};

  begin_panel("inspector head", area.low, {area.high.x, head}, {12, 10});
  if (loaded) show_head(paged);
  ImGui::End();

  begin_panel("inspector", {area.low.x, head}, {area.high.x, foot}, {0, 2}, ImGuiWindowFlags_None);
  ImGui::Indent(12);
  if (another || searched || page != page_) ImGui::SetScrollY(0);
  if (loaded) show_body();
  ImGui::End();

  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(23, 24, 30, 255));
  begin_panel("help", {area.low.x, foot}, area.high, {12, 8});
  if (loaded) show_help();
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace mote::editor
