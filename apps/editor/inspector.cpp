#include "editor/inspector.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "base/strings.hpp"
#include "edit/animated_keys.hpp"
#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "editor/controls.hpp"
#include "effect/image/textures.hpp"
#include "effect/shared_effect.hpp"
#include "effect/track.hpp"

namespace mote::editor {
namespace {

constexpr float kLabelEdge = 140;  // from the left of the panel
constexpr float kResetWidth = 20;
constexpr float kIndent = 12;
constexpr float kHelpHeight = 84;
constexpr std::size_t kMaxEntries = 200;
constexpr std::size_t kTexturesPerRow = 6;

/// An emitter's keys are shown in schema order. Each of these keys starts a page.
constexpr std::pair<std::string_view, const char*> kPages[] = {
    {"name", "Birth"}, {"speed", "Motion"}, {"size", "Look"}, {"particle", "Spawns"}};

/// Keys that are hidden unless they are set, searched for, or "Show all" is on.
constexpr std::string_view kAdvancedKeys[] = {"step_rate",
                                              "gravitational_constant",
                                              "space",
                                              "rate_per_pixel",
                                              "capacity",
                                              "emitter.inherit_velocity",
                                              "priority",
                                              "collision_size",
                                              "mask",
                                              "ignore_level",
                                              "pivot",
                                              "sort",
                                              "layer",
                                              "particles",
                                              "report",
                                              "center",
                                              "angle_step",
                                              "linear_acceleration",
                                              "damping",
                                              "max_speed",
                                              "color_spread",
                                              "end_color",
                                              "aspect_over_life",
                                              "change",
                                              "atlas",
                                              "labels"};

bool is_advanced(const Path& path) {
  const std::string& key = edit::last_key(path);
  const std::string within = path.size() == 3 ? std::get<std::string>(path[0]) + '.' + key : "";
  return std::any_of(std::begin(kAdvancedKeys), std::end(kAdvancedKeys),
                     [&](std::string_view name) { return name == key || name == within; });
}

bool matches_search(const Key& key, const SchemaNode* inner, const std::string& query) {
  if (lower_case(display_name(key.name)).find(query) != std::string::npos) return true;
  return inner != nullptr && std::any_of(inner->keys.begin(), inner->keys.end(), [&](const Key& k) {
           return matches_search(k, inner->table(k.name), query);
         });
}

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
  if (top && !search_.empty()) return matches_search(key, inner, lower_case(display_name(search_)));
  return is_set(session_.document.scene(), path) ||
         (key.in_use && (show_all_ || !search_.empty() || !is_advanced(path)));
}

void Inspector::row(const Path& path, const Key& key, const Key& described,
                    const std::function<void(float)>& control) {
  const bool written = is_set(session_.document.scene(), path);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const ImVec2 edge{ImGui::GetWindowPos().x + kLabelEdge, low.y};
  const float right = right_edge();
  std::string name = display_name(key.name);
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

void Inspector::show_textures(const Path& file, const Key& key) {
  const auto textures = built_in_textures();
  while (textures_.size() < textures.size()) {
    const BuiltInTexture& texture = textures[textures_.size()];
    const Image& image = *texture.images().front();
    textures_.emplace_back().upload(image.width, image.height, image.pixels.data());
  }
  const std::optional<Sprite>& sprite = *std::get<std::optional<Sprite>*>(key.slot);
  const BuiltInTexture* used =
      sprite && sprite->atlas.empty() ? find_texture(sprite->file) : nullptr;
  const bool has_custom = sprite && used == nullptr;
  if (const std::pair now{session_.document.version(), file}; has_custom && custom_source_ != now) {
    const Image& image = *data_of(*session_.document.effect()).images[sprite->first_image];
    custom_texture_.upload(image.width, image.height, image.pixels.data());
    custom_source_ = now;
  }
  const float side = std::floor((control_width() + kGap) / kTexturesPerRow) - kGap;
  for (std::size_t i = 0; i <= textures.size(); ++i) {
    const bool own = i == textures.size();
    const std::string name(own ? "Choose an image, or drop one on the window" : textures[i].name);
    if (i % kTexturesPerRow != 0) ImGui::SameLine();
    if (ImGui::InvisibleButton(name.c_str(), {side, side})) {
      own ? browse_for(session_, file) : session_.context.defer([this, file, name] {
        edit::set_file(session_.document, file, name);
      });
    }
    tooltip(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(low, high, ImGui::IsItemHovered() ? kRaised : kSunken, kRounding);
    if (own && !has_custom) {
      draw_text(low, high, "…", kText, 0.5F);
    } else {  // upside down, since the rows of an image run from the top
      (own ? custom_texture_ : textures_[i]).show({low.x + 2, high.y - 2}, {high.x - 2, low.y + 2});
    }
    if (own ? has_custom : used == &textures[i]) draw.AddRect(low, high, kAccent, kRounding);
  }
}

void Inspector::show_table(const Path& path, const Key& key, const SchemaNode& schema) {
  const std::vector<Key> keys = table_keys(key, 0);
  const Key& first = schema.keys.front();
  const Path first_path = path / std::string(first.name);
  const bool optional = edit::is_optional(key);
  const bool chooses = !optional && schema.has_shorthand();
  row(path, key, chooses ? first : key, [&](float width) {
    if (key.name == "sprite") return show_textures(first_path, key);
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
  ImGui::PushID(edit::last_key(path).c_str());
  if (inner == nullptr) {
    row(path, key, key, [&](float width) { show_control(session_, path, key, width); });
  } else if (inner->is_list) {
    show_list(path, key, *inner);
  } else {
    show_table(path, key, *inner);
  }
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

bool Inspector::is_paged() const {
  return !shown_.empty() && edit::last_key(edit::parent_path(shown_)) == "emitter" &&
         search_.empty();
}

std::vector<Key> Inspector::keys_on_page(const std::vector<Key>& keys) const {
  const auto page_start = [&](std::size_t page) {
    return page < std::size(kPages) ? find_key(keys, kPages[page].first)
                                    : keys.data() + keys.size();
  };
  return {page_start(page_), page_start(page_ + 1)};
}

void Inspector::show_tabs() {
  const float width = (ImGui::GetContentRegionAvail().x + 2) / std::size(kPages) - 2;
  ImGui::Dummy({0, 2});
  for (std::size_t i = 0; i < std::size(kPages); ++i) {
    if (i > 0) ImGui::SameLine(0, 2);
    const char* name = kPages[i].second;
    if (button(name, name, i == page_ ? Style::chosen : Style::quiet, width)) page_ = i;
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
  if (std::exchange(session_.wants_search, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width - 78 - kGap);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kSunken);
  ImGui::InputTextWithHint("##search", "Find a setting", &search_,
                           ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopStyleColor();
  ImGui::SameLine();
  if (!search_.empty()) {
    if (button("clear", "Clear", Style::chosen, 78)) search_.clear();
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
  const bool paged = is_paged();
  const float head = area.low.y + 2 * kRow + kGap + 20 + (paged ? kRow + 10 : 0);
  const std::size_t page = page_;
  help_ = {};

  begin_panel("inspector head", area.low, {area.high.x, head}, {12, 10});
  if (loaded) show_head(paged);
  ImGui::End();

  begin_panel("inspector", {area.low.x, head}, {area.high.x, foot}, {0, 2}, ImGuiWindowFlags_None);
  ImGui::Indent(12);
  if (another || page != page_) ImGui::SetScrollY(0);
  if (loaded) {
    const SchemaNode& schema =
        shown_.empty() ? schema_root()
                       : *schema_root().table(edit::last_key(edit::parent_path(shown_)));
    std::vector<Key> keys = edit::keys_at(*session_.document.effect(), shown_);
    if (paged) keys = keys_on_page(keys);
    // Direct matches come before the tables that only contain a match.
    std::stable_partition(keys.begin(), keys.end(), [&](const Key& key) {
      return matches_search(key, nullptr, lower_case(display_name(search_)));
    });
    ImGui::PushID(schema.path.c_str());
    ImGui::PushID(shown_.empty() ? 0 : static_cast<int>(edit::last_index(shown_)));
    const float top = ImGui::GetCursorPosY();
    show_keys(shown_, keys, schema);
    if (ImGui::GetCursorPosY() == top) label("No setting here has that name", kTextDim);
    ImGui::PopID();
    ImGui::PopID();
    ImGui::Dummy({0, 8});
  }
  ImGui::End();

  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(23, 24, 30, 255));
  begin_panel("help", {area.low.x, foot}, area.high, {12, 8});
  if (loaded) show_help();
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace mote::editor
