#include "editor/value_field.hpp"

#include <algorithm>
#include <cmath>

#include "edit/parameter_edits.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "editor/color_picker.hpp"

namespace mote::editor {
namespace {

using Type = ParamValue::Type;
using edit::items_of;
using edit::number_of;

constexpr std::size_t kMaxPoints = 64;

template <class... T>
bool holds(const Key& key) {
  return (std::holds_alternative<T*>(key.slot) || ...);
}

bool is_two_numbers(const Value& value) {
  const auto is_number = [](const Value& item) {
    return std::holds_alternative<double>(item.held);
  };
  const std::vector<Value>* items = items_of(value);
  return items != nullptr && std::all_of(items->begin(), items->end(), is_number);
}

/// Puts the next item on the same line, if it ends before `right`.
void continue_row(float right, float next_width) {
  if (ImGui::GetItemRectMax().x + kGap + next_width <= right) ImGui::SameLine();
}

class ValueField {
 public:
  ValueField(Session& session, const Key& key, ImU32 color)
      : session_(session), key_(key), color_(color), parameters_(session.document.parameters()) {}

  bool show(Value& value, float width) {
    ImGui::BeginGroup();
    if (holds<Range, std::optional<Range>>(key_)) {
      as_pair(value, width, [&] { range(value, width, ""); });
    } else if (holds<Pair, std::optional<Pair>>(key_)) {
      pair(value, width);
    } else if (holds<RangePair>(key_)) {
      as_pair(value, width, [&] {
        range(items_of(value)->front(), width, "x");
        range(items_of(value)->back(), width, "y");
      });
    } else if (holds<Points>(key_)) {
      points(value, width);
    } else if (holds<Palette, ColorTable>(key_)) {
      palette(value, width);
    } else if (edit::is_color_key(key_)) {
      color(value, width);
    } else {
      number("number", value, width);
    }
    ImGui::EndGroup();
    return changed_;
  }

 private:
  void assign(Value& value, Value to) {
    value = std::move(to);
    changed_ = true;
  }

  [[nodiscard]] Value resolved(const Value& value) const {
    return edit::resolved(value, parameters_);
  }

  /// Returns the "$name" of a parameter that the next change to the text adds.
  Value new_parameter(const Value& first) {
    const std::string name = edit::unused_parameter_name(session_.document, std::string(key_.name));
    session_.new_parameter = {name, first};
    return '$' + name;
  }

  /// The menu of the last item, which binds it to a parameter of this type or unbinds it.
  void binding_menu(Value& value, Type type) {
    if (key_.limits.drive == Drive::none) return;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) ImGui::OpenPopup("bind");
    if (!ImGui::BeginPopup("bind")) return;
    const std::string current = edit::parameter_name(value);
    int id = 0;
    for (const Parameter& parameter : parameters_) {
      const bool both = whole_ != nullptr && parameter.type == Type::pair;
      if (parameter.type != type && !both) continue;
      if (list_item(id++, '$' + parameter.name + (both ? ", for both" : ""),
                    parameter.name == current)) {
        assign(both ? chosen_pair_.emplace(0) : value, '$' + parameter.name);
      }
    }
    if (!current.empty()) {
      if (list_item(id, "Unbind", false))
        assign(value, edit::clamped(resolved(value), key_.limits));
    } else if (list_item(id, "New parameter from this value", false)) {
      assign(value, new_parameter(type == Type::number ? Value(number_of(value)) : value));
    }
    if (whole_ != nullptr && is_two_numbers(*whole_) &&
        list_item(id + 1, "New parameter from both numbers", false)) {
      assign(chosen_pair_.emplace(0), new_parameter(*whole_));
    }
    ImGui::EndPopup();
  }

  /// If the value is a parameter, this shows its name and returns true.
  bool bound(Value& value, Type type, float width) {
    const std::string name = edit::parameter_name(value);
    if (name.empty()) return false;
    if (button("bound", "", Style::plain, width)) ImGui::OpenPopup("bind");
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRect(low, high, with_alpha(kViolet, 0.6F), kRounding);
    if (type == Type::color) {
      draw.AddRectFilled({low.x + 3, high.y - 5}, high - ImVec2(3, 2),
                         to_imgui(edit::color_of(resolved(value))));
    }
    draw_text(low + ImVec2(7, 0), high - ImVec2(2, 0), '$' + name, kViolet);
    tooltip('$' + name + " is " + edit::format_value(resolved(value)) + ". Click to unbind it.");
    binding_menu(value, type);
    return true;
  }

  /// Returns whether a number was dragged or typed.
  bool number(const char* id, Value& value, float width, const char* prefix = "") {
    ImGui::PushID(id);
    bool edited = false;
    if (!bound(value, Type::number, width)) {
      double shown = number_of(value);
      edited = number_field(id, shown, width,
                            {key_.limits, key_.unit, typical_value(key_), prefix, color_});
      if (edited) assign(value, shown);
      binding_menu(value, Type::number);
    }
    ImGui::PopID();
    return edited;
  }

  /// Shows the parts of a value, unless a pair parameter stands for all of it.
  template <class ShowParts>
  void as_pair(Value& value, float width, const ShowParts& show_parts) {
    const Parameter* named = find_parameter(parameters_, edit::parameter_name(value));
    if (named != nullptr && named->type == Type::pair && bound(value, Type::pair, width)) return;
    whole_ = &value;
    show_parts();
    whole_ = nullptr;
    if (chosen_pair_) value = *std::exchange(chosen_pair_, std::nullopt);
  }

  void pair(Value& value, float width) {
    as_pair(value, width, [&] {
      const float half = std::floor((width - kGap) / 2);
      number("x", items_of(value)->front(), half, "x");
      ImGui::SameLine();
      number("y", items_of(value)->back(), width - half - kGap, "y");
    });
  }

  /// Keeps the ends in order, by moving the one that was not edited unless it is a parameter.
  void range_ends(Value& low, Value& high, float width, const char* prefix) {
    const float half = std::floor((width - kGap) / 2);
    const auto push = [&](Value& other, const Value& edited) {
      const double from = number_of(resolved(low));
      const double to = number_of(resolved(high));
      if ((from > to || std::isinf(number_of(edited))) && edit::parameter_name(other).empty()) {
        other = edited;
      }
    };
    if (number("low", low, half, prefix)) push(high, low);
    ImGui::SameLine();
    if (number("high", high, width - half - kGap)) push(low, high);
  }

  /// Shows one number, or the two ends of a range once the button next to it is clicked.
  void range(Value& value, float width, const char* prefix) {
    ImGui::PushID(prefix);
    const bool split = items_of(value) != nullptr;
    if (split) {
      range_ends(items_of(value)->front(), items_of(value)->back(), width - kRow - kGap, prefix);
    } else {
      number("low", value, width - kRow - kGap, prefix);
    }
    ImGui::SameLine();
    if (icon_button("↔", split ? "Give all particles one value" : "Let each particle draw its own",
                    split ? Style::chosen : Style::quiet)) {
      split ? collapse(value) : widen(value);
    }
    ImGui::PopID();
  }

  [[nodiscard]] Value within_limits(double number) const {
    return edit::clamped(edit::rounded(number, 4), key_.limits);
  }

  void collapse(Value& value) {
    const std::string low = edit::parameter_name(items_of(value)->front());
    const std::string high = edit::parameter_name(items_of(value)->back());
    if (!low.empty() && !high.empty() && low != high) {
      return session_.context.notify("Both ends are parameters. Unbind one of them first.", true);
    }
    const double sum = number_of(items_of(value)->front()) + number_of(items_of(value)->back());
    const std::string kept = edit::first_parameter(value);
    assign(value, kept.empty() ? within_limits(sum / 2) : Value('$' + kept));
  }

  void widen(Value& value) {
    if (!edit::parameter_name(value).empty()) return assign(value, {value, value});
    const double typical = typical_value(key_);
    const double middle = number_of(value) == kEndless ? typical : number_of(value);
    if (key_.unit == "°" && middle == 0) return assign(value, {0, 360});
    const double by =
        std::max(middle == 0 ? typical / 2 : std::abs(middle) * 0.3, key_.limits.whole ? 1.0 : 0.0);
    assign(value, {within_limits(middle - by), within_limits(middle + by)});
  }

  void points(Value& value, float width) {
    if (items_of(value) == nullptr) return pair(value, width);
    std::vector<Value>& all = *items_of(value);
    if (all.size() > kMaxPoints)
      return label(std::to_string(all.size()) + ", in the text", kTextDim);
    const auto midpoint = [&](const Value& a, const Value& b) {
      return edit::blend(resolved(a), resolved(b), 0.5, parameters_);
    };
    changed_ = editable_list(all, width, midpoint,
                             [&](Value& point, float field_width) { pair(point, field_width); }) ||
               changed_;
  }

  /// Returns whether the colour should be removed.
  bool color(Value& value, float width, bool removable = false) {
    if (bound(value, Type::color, width)) return false;
    Color shown = edit::color_of(value);
    if (swatch("swatch", shown, width)) ImGui::OpenPopup("pick");
    binding_menu(value, Type::color);
    if (!ImGui::BeginPopup("pick")) return false;
    if (color_picker(session_, shown)) assign(value, edit::to_value(shown));
    const bool removed =
        removable && button("remove", "Remove this colour", Style::plain, kColorPickerWidth);
    if (removed) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return removed;
  }

  void palette(Value& value, float width) {
    std::vector<Value> colors =
        items_of(value) != nullptr ? *items_of(value) : std::vector<Value>(1, value);
    const float right = ImGui::GetCursorScreenPos().x + width;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const float own = colors.size() == 1                        ? width - kRow - kGap
                        : edit::parameter_name(colors[i]).empty() ? kRow
                                                                  : 3 * kRow + 2 * kGap;
      ImGui::PushID(static_cast<int>(i));
      if (i > 0) continue_row(right, own);
      if (color(colors[i], own, colors.size() > 1)) {
        colors.erase(colors.begin() + static_cast<std::ptrdiff_t>(i));
        changed_ = true;
      }
      ImGui::PopID();
    }
    continue_row(right, kRow);
    if (icon_button("+", "Add a colour for particles to pick from")) {
      colors.push_back(resolved(colors.back()));
      changed_ = true;
    }
    if (changed_) value = colors.size() == 1 ? colors.front() : Value(colors);
  }

  Session& session_;
  const Key& key_;
  ImU32 color_;
  Parameters parameters_;
  bool changed_ = false;
  const Value* whole_ = nullptr;      ///< The pair or range whose numbers are being shown.
  std::optional<Value> chosen_pair_;  ///< A parameter that was picked for the whole of that.
};

}  // namespace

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

bool value_field(Session& session, const Key& key, Value& value, float width, ImU32 color) {
  return ValueField(session, key, color).show(value, width);
}

}  // namespace mote::editor
