#include "editor/keyframe_row.hpp"

#include <algorithm>

#include "edit/animated_keys.hpp"
#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "editor/stop_fields.hpp"
#include "editor/value_field.hpp"

namespace mote::editor {
namespace {

constexpr float kPickRadius = 7;
constexpr float kCaptionWidth = 56;
constexpr float kFieldWidth = 220;
constexpr int kMaxRepeats = 50;
constexpr Limits kSeconds{.low = 0, .high = 1e6};
constexpr Limits kAnyNumber{};

/// The keyframe that is being dragged or typed, shared by all rows.
struct Held {
  std::size_t index = 0;
  TimeAxis axis;  ///< Frozen during a drag.
};
Held held;

void caption(std::string_view text) {
  const float left = ImGui::GetCursorPosX();
  label(text, kTextDim);
  ImGui::SameLine(left + kCaptionWidth);
}

class KeyframeRow {
 public:
  KeyframeRow(Session& session, const Path& animation)
      : session_(session),
        animation_(animation),
        text_(session.document.scene()),
        keys_(edit::read_keyframes(text_, animation)),
        over_(text_.string_at(animation / "over")),
        repeat_(edit::number_of(text_.value_at(animation / "repeat").value_or(kEndless))) {}

  void show(const TimeAxis& time_axis) {
    const bool label_clicked = begin_track_row(name(), kTrackIndent, kTextDim, time_axis);
    const TimeAxis own = over_.empty() ? time_axis : parameter_axis(time_axis);
    if (ImGui::IsItemActivated()) held.axis = own;
    const TimeAxis axis = ImGui::IsItemActive() ? held.axis : own;
    const std::size_t under =
        ImGui::IsItemHovered()
            ? keys_.find(axis.to_time(ImGui::GetMousePos().x), axis.span * kPickRadius / axis.width)
            : edit::kNone;
    if (label_clicked || ImGui::IsItemActivated()) {
      session_.select_after([entry = Path{animation_[0], animation_[1]}] { return entry; });
    }
    use_pointer(axis, under);
    draw(axis, ImGui::IsItemActive() || ImGui::IsPopupOpen("key") ? held.index : under);

    if (label_clicked) ImGui::OpenPopup("animation");
    const float top = ImGui::GetItemRectMin().y;
    if (held.index < keys_.stops.size() &&
        begin_popup("key", {axis.to_x(keys_.stops[held.index].t), top})) {
      show_key_popup(held.index);
      ImGui::EndPopup();
    }
    if (begin_popup("animation", {axis.left, top})) {
      show_animation_popup();
      ImGui::EndPopup();
    }
  }

 private:
  [[nodiscard]] std::string name() const {
    return text_.string_at(animation_ / "of") + (over_.empty() ? "" : " by $" + over_);
  }

  [[nodiscard]] Key key() const {
    return edit::key_at(*session_.document.effect(), edit::animated_key(text_, animation_));
  }

  /// From 0 or the first keyframe to somewhat past the last.
  [[nodiscard]] TimeAxis parameter_axis(TimeAxis axis) const {
    const double input = session_.playhead().input(animation_);
    axis.begin = std::min({0.0, keys_.stops.front().t, input});
    const double span = std::max(keys_.stops.back().t, input) - axis.begin;
    axis.span = span > 0 ? 1.25 * span : 1;
    return axis;
  }

  /// It opens above the row, and stays there while its key moves.
  static bool begin_popup(const char* id, ImVec2 above) {
    if (!ImGui::IsPopupOpen(id)) return false;
    ImGui::SetNextWindowPos(above, ImGuiCond_Appearing, {0.5F, 1});
    return ImGui::BeginPopup(id);
  }

  void write() {
    session_.change_text("keyframe", [animation = animation_, keys = keys_](edit::SceneText& text) {
      edit::write_keyframes(text, animation, keys);
    });
  }

  void remove(std::size_t index) {
    session_.change_text("keyframe", [animation = animation_, index](edit::SceneText& text) {
      edit::remove_keyframe(text, animation, index);
    });
  }

  void use_pointer(const TimeAxis& axis, std::size_t under) {
    const double at = std::max(axis.snap(axis.to_time(ImGui::GetMousePos().x)),
                               over_.empty() ? 0 : kAnyNumber.low);
    const bool dragged = ImGui::GetIO().MouseDragMaxDistanceSqr[0] >= 9;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && under != edit::kNone) {
      remove(under);
    } else if (ImGui::IsItemActivated()) {
      held.index = under;
      if (under != edit::kNone) return;
      const Value value = keys_.value_at(at, session_.document.parameters());
      held.index = keys_.insert(at, edit::clamped(value, key().limits));
      write();
    } else if (held.index >= keys_.stops.size()) {
      return;
    } else if (ImGui::IsItemActive() && dragged && ImGui::GetIO().MouseDelta.x != 0) {
      keys_.move(held.index, at);
      write();
    } else if (ImGui::IsItemDeactivated() && !dragged) {
      ImGui::OpenPopup("key");
    }
  }

  void draw(const TimeAxis& axis, std::size_t hot) const {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const float y = (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y - 1) / 2;
    const ImU32 color = over_.empty() ? kBlue : kViolet;
    const double end = axis.begin + axis.span;
    draw.AddLine({axis.to_x(keys_.stops.front().t), y},
                 {axis.to_x(std::min(keys_.stops.back().t, end)), y}, with_alpha(color, 0.4F));
    for (std::size_t i = 0; i < keys_.stops.size(); ++i) {
      double t = keys_.stops[i].t;
      for (int cycle = 0; cycle < kMaxRepeats && t <= end; ++cycle, t += repeat_) {
        const bool lit = cycle == 0 && i == hot;
        draw.AddNgonFilled({axis.to_x(t), y}, lit ? 7 : 6,
                           lit ? kText : with_alpha(color, cycle == 0 ? 1 : 0.3F), 4);
      }
    }
    if (!over_.empty()) {
      const float x = axis.to_x(session_.playhead().input(animation_));
      draw.AddLine({x, y - 9}, {x, y + 9}, kViolet, 2);
    }
    if (hot >= keys_.stops.size()) return tooltip("Click to add a key");
    if (ImGui::IsPopupOpen("key")) return;
    const edit::WrittenStop& stop = keys_.stops[hot];
    tooltip(edit::format_value(stop.value) + " at " + format_significant(stop.t, 6) +
            (over_.empty() ? " s" : ""));
  }

  void show_key_popup(std::size_t index) {
    caption(over_.empty() ? "Time" : "At");
    bool changed = time_field(keys_, index, kFieldWidth,
                              {over_.empty() ? kSeconds : kAnyNumber, over_.empty() ? "s" : ""});
    edit::WrittenStop& stop = keys_.stops[index];
    caption("Value");
    changed = value_field(session_, key(), stop.value, kFieldWidth) || changed;
    caption("Ease");
    changed = ease_field("ease", stop.ease, keys_.ease, kFieldWidth) || changed;
    if (changed) write();
    if (button("delete", "Delete this key", Style::plain, kCaptionWidth + kFieldWidth)) {
      remove(index);
      ImGui::CloseCurrentPopup();
    }
  }

  void pick_input() {
    if (!begin_dropdown("over", over_.empty() ? "time" : '$' + over_, kFieldWidth)) return;
    const Path over = animation_ / "over";
    if (list_item(0, "time", over_.empty())) {
      session_.change_text("over", [over](edit::SceneText& text) { text.erase(over); });
    }
    int id = 0;
    for (const Parameter& parameter : session_.document.parameters()) {
      if (parameter.type != ParamValue::Type::number) continue;
      if (list_item(++id, '$' + parameter.name, parameter.name == over_)) {
        session_.set(over, parameter.name);
      }
    }
    ImGui::EndPopup();
  }

  void show_animation_popup() {
    label(name());
    caption("Ease");
    if (ease_field("ease", keys_.ease, kFieldWidth)) write();
    caption("Repeat");
    const Path repeat = animation_ / "repeat";
    const Key repeat_key = edit::key_at(*session_.document.effect(), repeat);
    if (number_field("repeat", repeat_, kFieldWidth, {repeat_key.limits, "s"})) {
      session_.set(repeat, repeat_);
    }
    caption("Over");
    pick_input();
    if (button("stop", "Stop animating", Style::plain, kCaptionWidth + kFieldWidth)) {
      const Value value = *session_.playhead().value(edit::animated_key(text_, animation_), key());
      session_.change_text("end of animation",
                           [animation = animation_, value](edit::SceneText& text) {
                             edit::replace_animation(text, animation, value);
                           });
      ImGui::CloseCurrentPopup();
    }
    tooltip("The key keeps the value that it has at the playhead");
  }

  Session& session_;
  const Path& animation_;
  const edit::SceneText& text_;
  edit::StopList keys_;
  std::string over_;
  double repeat_;
};

}  // namespace

void show_keyframe_row(Session& session, const Path& animation, const TimeAxis& time_axis) {
  KeyframeRow(session, animation).show(time_axis);
}

}  // namespace mote::editor
