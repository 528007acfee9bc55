#include "editor/controls.hpp"

#include <algorithm>
#include <cstdlib>

#include "edit/animated_keys.hpp"
#include "edit/edits.hpp"
#include "edit/values.hpp"
#include "editor/curves.hpp"
#include "editor/value_field.hpp"
#include "effect/schema_tree.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kMaxRows = 64;

class Control {
 public:
  Control(Session& session, const Path& path, const Key& key, float width)
      : session_(session),
        path_(path),
        key_(key),
        width_(width),
        animated_(edit::find_animation(session.document.scene(), path).has_value()),
        text_color_(animated_                            ? kBlue
                    : session.document.scene().has(path) ? kText
                                                         : kTextDim),
        unset_(key.unset) {
    std::erase(unset_, '`');
  }

  void show(const bool* slot) {
    if (bool value = *slot; check_box("flag", value)) set(value);
  }

  // The outliner shows parameters and variants, and the timeline shows keyframes.
  void show(const Parameters* /*slot*/) {}
  void show(const Variants* /*slot*/) {}
  void show(const Keyframes* /*slot*/) {}

  void show(const TileRows* slot) {
    if (slot->size() > kMaxRows)
      return label(std::to_string(slot->size()) + ", in the text", kTextDim);
    TileRows rows = *slot;
    bool typed = false;
    const bool resized = editable_list(
        rows, width_, [](const TileRow& row, const TileRow& /*next*/) { return row; },
        [&](TileRow& row, float width) { typed = text_field("row", row.cells, width) || typed; });
    if (typed || resized) set(edit::to_value(rows));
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

  void show(const double* /*slot*/) { show_value(); }
  void show(const Chance* /*slot*/) { show_value(); }
  void show(const Range* /*slot*/) { show_value(); }
  void show(const Pair* /*slot*/) { show_value(); }
  void show(const RangePair* /*slot*/) { show_value(); }
  void show(const Points* /*slot*/) { show_value(); }
  void show(const Color* /*slot*/) { show_value(); }
  void show(const Palette* /*slot*/) { show_value(); }

  void show(const ColorTable* slot) {
    if (slot->file.empty() && !slot->colors.empty()) return show_value();
    if (!slot->file.empty()) return show(&slot->file);
    if (button("colors", "Add colours", Style::plain, width_ - kRow - kGap)) {
      set(Value{"#1d2b53", "#ff004d", "#ffa300", "#fff1e8"});
    }
    ImGui::SameLine();
    if (icon_button("…", "Choose a .hex or .gpl file", Style::plain)) browse_for(session_, path_);
  }

  template <class T>
  void show(std::vector<Stop<T>>* /*slot*/) {
    edit::StopList curve = edit::read_curve(session_.document.scene(), path_, key_);
    if (!curve_editor(session_, key_, curve, width_, unset_)) return;
    session_.change_text(edit::last_key(path_), [path = path_, curve](edit::SceneText& text) {
      edit::write_curve(text, path, curve);
    });
  }

  void show(const std::optional<double>* slot) {
    if (*slot) return show_value();
    if (unset_button()) set(first_number());
  }

  void show(const std::optional<Pair>* slot) {
    if (*slot) return show_value();
    const Canvas canvas = session_.document.effect()->canvas();
    if (unset_button()) set(key_.limits.low > 0 ? Value{canvas.width, canvas.height} : Value{0, 0});
  }

  void show(const std::optional<Range>* slot) {
    if (*slot) return show_value();
    if (unset_button()) set(key_.limits.low > 0 ? 1 : 0);
  }

  void show(const std::optional<Color>* slot) {
    if (*slot) return show_value();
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

  /// An animated key shows its value at the playhead, and an edit sets a keyframe there.
  void show_value() {
    Value value = *session_.playhead().value(path_, key_);
    const bool changed = value_field(session_, key_, value, width_, text_color_);
    if (animated_ && (changed || ImGui::IsItemClicked())) session_.timeline->playing = false;
    if (!changed) return;
    session_.change_text(edit::last_key(path_),
                         [&session = session_, path = path_, value](edit::SceneText& text) {
                           session.playhead().set(text, path, value);
                         });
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
  bool animated_;
  ImU32 text_color_;
  std::string unset_;
};

}  // namespace

void show_control(Session& session, const Path& path, const Key& key, float width) {
  std::visit([&](auto slot) { Control(session, path, key, width).show(slot); }, key.slot);
}

void browse_for(Session& session, const Path& path) {
  const std::string& key = edit::last_key(path);
  const bool is_image = key == "file" || key == "texture";
  using Endings = std::vector<std::string>;
  session.context.file_request = {
      .title = "Choose " + std::string(is_image ? "an image" : "a file"),
      .folder = session.document.source().folder,
      .extensions = is_image           ? Endings{".png", ".jpg", ".jpeg"}
                    : key == "atlas"   ? Endings{".json", ".xml", ".atlas"}
                    : key == "palette" ? Endings{".hex", ".gpl"}
                    : key == "font"    ? Endings{".ttf", ".otf"}
                                       : Endings{},
      .chosen = [&session, path](const auto& file) {
        edit::set_file(session.document, path, file);
      }};
}

}  // namespace mote::editor
