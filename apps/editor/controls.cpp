#include "editor/controls.hpp"

#include <algorithm>
#include <cmath>

#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "editor/curves.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

/// The magnitude that a short drag should produce.
double typical_value(const Key& key) {
  constexpr std::pair<std::string_view, double> kByUnit[] = {
      {"px", 20}, {"px/s", 150}, {"px/s²", 300}, {"°", 120}, {"°/s", 200}, {"s", 1}, {"1/s", 30}};
  const Limits& limits = key.limits;
  if (limits.high <= 1) return limits.above_low ? 0.1 : limits.high;  // a drag of 0.9 is strong
  if (key.unit == "px" && std::holds_alternative<Pair*>(key.slot)) return 150;
  for (const auto& [unit, typical] : kByUnit) {
    if (key.unit == unit) return std::min(typical, limits.high / 4 + 60);
  }
  return limits.whole ? 30 : 1;
}

class Control {
 public:
  Control(Session& session, const Path& path, const Key& key, float width)
      : session_(session),
        path_(path),
        key_(key),
        width_(width),
        written_(session.document.scene().has(path)),
        text_color_(written_ ? kText : kTextDim),
        unset_(key.unset) {
    std::erase(unset_, '`');
  }

  void show(const bool* slot) {
    if (bool value = *slot; check_box("flag", value)) set(value);
  }

  void show(const double* slot) {
    if (double value = *slot; number("number", value, width_)) set(value);
  }

  void show(const Chance* slot) { show(&slot->value); }

  void show(const Range* slot) {
    if (Range value = *slot; range(value, "")) set(edit::to_value(value));
  }

  void show(const Pair* slot) {
    if (Pair value = *slot; pair(value, width_)) set(edit::to_value(value));
  }

  void show(const Points* slot) {
    const auto midpoint = [](Pair a, Pair b) { return Pair{(a.x + b.x) / 2, (a.y + b.y) / 2}; };
    list(*slot, midpoint, [&](Pair& point, float width) { return pair(point, width); });
  }

  // These have panels of their own.
  void show(const Parameters* /*slot*/) {}
  void show(const Variants* /*slot*/) {}
  void show(const Keyframes* /*slot*/) {}

  void show(const TileRows* slot) {
    list(
        *slot, [](const TileRow& row, const TileRow& /*next*/) { return row; },
        [&](TileRow& row, float width) { return text_field("row", row.cells, width); });
  }

  void show(const RangePair* slot) {
    RangePair value = *slot;
    ImGui::BeginGroup();
    const bool x = range(value.x, "x");
    if (range(value.y, "y") || x) set({edit::to_value(value.x), edit::to_value(value.y)});
    ImGui::EndGroup();
  }

  void show(Choice choice) {
    if (!begin_dropdown("choice", choice.names[*choice.value], width_, text_color_)) return;
    for (std::size_t i = 0; i < choice.names.size(); ++i) {
      if (!list_item(static_cast<int>(i), choice.names[i], i == *choice.value)) continue;
      const Path file = edit::parent_path(path_) / "file";
      if (choice.names[i] == "image" && !session_.document.scene().has(file)) {
        browse_for(session_, file);
      } else {
        set(choice.names[i]);
      }
    }
    ImGui::EndPopup();
  }

  void show(const std::string* slot) {
    if (key_.name == "emitter") return pick_emitter(*slot);
    const bool file = edit::is_file_key(key_);
    if (std::string text = *slot;
        text_field("text", text, file ? width_ - kRow - kGap : width_, unset_.c_str())) {
      text.empty() && key_.name != kNameKey ? clear() : set(text);
    }
    if (!file) return;
    ImGui::SameLine();
    if (icon_button("…", "Choose a file", Style::plain)) browse_for(session_, path_);
  }

  void show(const std::optional<Names>* slot) {
    const bool emitters = key_.name == "emitters";
    const Names all = emitters ? emitter_names() : quoted_in_help();
    Names names = slot->value_or(emitters ? all : Names{});
    std::string shown = !*slot ? unset_ : names.empty() ? "none" : "";
    for (const std::string& name : slot->value_or(Names{})) {
      shown += (shown.empty() ? "" : ", ") + name;
    }
    if (!begin_dropdown("names", shown, width_, text_color_)) return;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const bool on = std::count(names.begin(), names.end(), all[i]) > 0;
      if (list_item(static_cast<int>(i), (on ? "●  " : "○  ") + all[i], false,
                    ImGuiSelectableFlags_DontClosePopups)) {
        if (std::erase(names, all[i]) == 0) names.push_back(all[i]);
        set(edit::to_value(names));
      }
    }
    ImGui::EndPopup();
  }

  void show(const Color* slot) { colors({*slot}, false); }
  void show(const Palette* slot) { colors(*slot, true); }

  template <class T>
  void show(std::vector<Stop<T>>* slot) {
    std::vector<Stop<T>> stops = *slot;
    if (begin_dropdown("presets", stops.empty() ? unset_ : "presets", width_, kTextDim)) {
      if (show_presets(stops)) set(edit::to_value(stops));
      ImGui::EndPopup();
    }
    if (stops.empty()) return;
    const float indent = ImGui::GetItemRectMax().x - ImGui::GetCursorScreenPos().x;
    if (stops_editor(stops, indent, key_.limits)) {
      set(edit::to_value(stops));
    }
  }

  void show(const std::optional<double>* slot) {
    if (*slot) return show(&**slot);
    if (unset_button()) set(first_number());
  }

  void show(const std::optional<Pair>* slot) {
    if (*slot) return show(&**slot);
    const Canvas canvas = session_.document.effect()->canvas();
    if (unset_button()) set(key_.limits.low > 0 ? Value{canvas.width, canvas.height} : Value{0, 0});
  }

  void show(const std::optional<Range>* slot) {
    if (*slot) return show(&**slot);
    if (unset_button()) set(key_.limits.low > 0 ? 1 : 0);
  }

  void show(const std::optional<Color>* slot) {
    if (*slot) return show(&**slot);
    if (unset_button()) set("#8090b0");
  }

  // The inspector shows tables itself.
  template <Table T>
  void show(T* /*slot*/) {}
  template <Table T>
  void show(std::optional<T>* /*slot*/) {}
  template <Table T>
  void show(std::vector<T>* /*slot*/) {}

 private:
  void set(Value value) { session_.set(path_, std::move(value)); }

  void clear() {
    session_.context.defer(
        [&document = session_.document, path = path_] { edit::reset(document, path); });
  }

  bool number(const char* id, double& value, float width, const char* prefix = "") {
    return number_field(id, value, width,
                        {key_.limits, key_.unit, typical_value(key_), prefix, text_color_});
  }

  bool pair(Pair& value, float width) {
    const float half = std::floor((width - kGap) / 2);
    const bool x = number("x", value.x, half, "x");
    ImGui::SameLine();
    return number("y", value.y, width - half - kGap, "y") || x;
  }

  /// A line for each item, with buttons that remove it and that insert between(item, next) after
  /// it.
  template <class Item, class Between, class Field>
  void list(const std::vector<Item>& slot, Between between, Field field) {
    constexpr std::size_t kMaxLines = 64;
    if (slot.size() > kMaxLines)
      return label(std::to_string(slot.size()) + ", in the text", kTextDim);
    std::vector<Item> items = slot;
    bool changed = false;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < items.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      changed = field(items[i], width_ - 2 * (kRow + kGap)) || changed;
      ImGui::SameLine();
      const bool adds = icon_button("+", "Insert one after this");
      ImGui::SameLine();
      const bool removes = icon_button("×", "Remove this one") && items.size() > 1;
      const auto here = items.begin() + static_cast<std::ptrdiff_t>(i);
      if (adds) items.insert(here + 1, between(items[i], items[(i + 1) % items.size()]));
      if (removes) items.erase(here);
      changed = changed || adds || removes;
      ImGui::PopID();
    }
    ImGui::EndGroup();
    if (changed) set(edit::to_value(items));
  }

  /// Shows one number, or the two ends of a range once the button next to it is clicked.
  bool range(Range& value, const char* prefix) {
    ImGui::PushID(prefix);
    // It stays split while it is being edited, even if its ends become equal.
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("split");
    const bool split = value.low != value.high || (written_ && storage.GetBool(id));
    const float available = width_ - kRow - kGap;
    const float first = split ? std::floor((available - kGap) / 2) : available;
    bool changed = number("low", value.low, first, prefix);
    if (changed) value.high = split ? std::max(value.low, value.high) : value.low;
    ImGui::SameLine();
    if (split) {
      if (number("high", value.high, available - first - kGap)) {
        value.low = std::isinf(value.high) ? value.high : std::min(value.low, value.high);
        changed = true;
      }
      ImGui::SameLine();
    }
    if (changed) storage.SetBool(id, split);
    if (icon_button("↔", split ? "Give all particles one value" : "Let each particle draw its own",
                    split ? Style::chosen : Style::quiet)) {
      value = split ? collapsed(value) : widened(value.low);
      storage.SetBool(id, false);
      changed = true;
    }
    ImGui::PopID();
    return changed;
  }

  [[nodiscard]] double round_to_limits(double value) const {
    return std::clamp(edit::rounded(value, key_.limits.whole ? 0 : 4), key_.limits.low,
                      key_.limits.high);
  }

  [[nodiscard]] Range collapsed(Range value) const {
    const double middle = round_to_limits((value.low + value.high) / 2);
    return {middle, middle};
  }

  [[nodiscard]] Range widened(double value) const {
    if (value == kEndless) value = typical_value(key_);
    if (key_.unit == "°" && value == 0) return {0, 360};
    const double by = value == 0 ? typical_value(key_) / 2 : std::abs(value) * 0.3;
    const double least = key_.limits.whole ? 1 : 0;
    return {round_to_limits(value - std::max(by, least)),
            round_to_limits(value + std::max(by, least))};
  }

  void colors(Palette palette, bool many) {
    const float right = ImGui::GetCursorScreenPos().x + width_;
    const auto next = [&] {
      if (ImGui::GetItemRectMax().x + kGap + kRow <= right) ImGui::SameLine();
    };
    const float alone = many ? width_ - kRow - kGap : width_;
    bool changed = false;
    ImGui::BeginGroup();
    for (std::size_t i = 0; i < palette.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      if (i > 0) next();
      if (swatch("swatch", palette[i], palette.size() == 1 ? alone : kRow))
        ImGui::OpenPopup("pick");
      if (ImGui::BeginPopup("pick")) {
        changed = color_picker(palette[i]);
        if (palette.size() > 1 && button("remove", "Remove this colour", Style::plain, 236)) {
          palette.erase(palette.begin() + static_cast<std::ptrdiff_t>(i));
          changed = true;
          ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
      }
      ImGui::PopID();
    }
    if (many) next();
    if (many && icon_button("+", "Add a colour for particles to pick from")) {
      palette.push_back(palette.back());
      changed = true;
    }
    ImGui::EndGroup();
    if (changed) set(edit::to_value(palette));
  }

  bool unset_button() {
    const bool clicked = button("unset", "", Style::plain, width_);
    draw_text(ImGui::GetItemRectMin() + ImVec2(7, 0), ImGui::GetItemRectMax() - ImVec2(4, 0),
              text_size(unset_).x + 11 < width_ ? unset_ : "automatic", kTextDim);
    return clicked;
  }

  /// The initial value of an unset number: the number that its description starts with, if any.
  [[nodiscard]] double first_number() const {
    const double described = std::atof(unset_.c_str());
    return described > 0 ? described : key_.limits.whole ? 1000 : typical_value(key_);
  }

  [[nodiscard]] Names emitter_names() const {
    const Effect& effect = *session_.document.effect();
    Names names;
    for (std::size_t i = 0; i < effect.emitter_count(); ++i) {
      names.emplace_back(effect.emitter_name(i));
    }
    return names;
  }

  /// The allowed words of a list, which its help text has in backticks.
  [[nodiscard]] Names quoted_in_help() const {
    Names words;
    bool inside = false;
    for (const char letter : key_.help) {
      if (letter == '`') inside = !inside;
      if (letter == '`' && inside) words.emplace_back();
      if (letter != '`' && inside) words.back() += letter;
    }
    return words;
  }

  void pick_emitter(const std::string& current) {
    if (!begin_dropdown("emitter", current, width_)) return;
    int id = 0;
    for (const std::string& name : emitter_names()) {
      if (list_item(id++, name, name == current)) set(name);
    }
    ImGui::EndPopup();
  }

  Session& session_;
  const Path& path_;
  const Key& key_;
  float width_;
  bool written_;
  ImU32 text_color_;
  std::string unset_;
};

}  // namespace

void show_control(Session& session, const Path& path, const Key& key, float width) {
  std::visit([&](auto slot) { Control(session, path, key, width).show(slot); }, key.slot);
}

void browse_for(Session& session, const Path& path) {
  const std::string& key = edit::last_key(path);
  using Endings = std::vector<std::string>;
  session.context.file_request = {
      .title = "Choose " + std::string(key == "file" ? "an image" : "a file"),
      .folder = session.document.source().folder,
      .extensions = key == "file"    ? Endings{".png", ".jpg", ".jpeg"}
                    : key == "atlas" ? Endings{".json", ".xml"}
                    : key == "font"  ? Endings{".ttf", ".otf"}
                                     : Endings{},
      .chosen = [&session, path](const auto& file) {
        edit::set_file(session.document, path, file);
      }};
}

}  // namespace mote::editor
