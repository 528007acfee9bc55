#include "editor/curves.hpp"

#include <algorithm>
#include <cmath>

#include "edit/values.hpp"
#include "editor/widgets.hpp"
#include "effect/binding/colors.hpp"

namespace mote::editor {
namespace {

constexpr float kStopPickRadius = 9;  // how near the pointer must be to a stop
constexpr float kInset = 8;

/// The value range of a curve's plot.
struct Scale {
  double bottom = 0;
  double top = 1;

  Scale() = default;
  explicit Scale(const Curve& curve) {
    for (const Stop<double>& stop : curve) {
      bottom = std::min(bottom, stop.value);
      top = std::max(top, stop.value);
    }
  }

  [[nodiscard]] double normalize(double value) const {
    return std::clamp((value - bottom) / (top - bottom), -0.05, 1.05);
  }
};

/// The stop that is being dragged or recoloured, shared by all editors.
struct DragState {
  std::size_t stop = 0;
  Scale scale;  ///< Frozen during a drag.
};
DragState drag_state;

/// The part of a widget in which t and the value run from 0 to 1.
struct Plot {
  ImVec2 low;
  ImVec2 high;

  [[nodiscard]] ImVec2 at(double t, double fraction) const {
    return {low.x + (high.x - low.x) * static_cast<float>(t),
            high.y - (high.y - low.y) * static_cast<float>(fraction)};
  }
  [[nodiscard]] double time_at(ImVec2 point) const {
    return std::clamp(edit::rounded((point.x - low.x) / (high.x - low.x), 2), 0.0, 1.0);
  }
};

/// Adds, moves and removes the stops of the last item. `under` is the one at the pointer, or
/// edit::kNone, and `fresh` the value of a new one.
template <class T>
bool handle_stops(std::vector<Stop<T>>& stops, const Plot& plot, std::size_t under, T fresh) {
  const double t = plot.time_at(ImGui::GetMousePos());
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && under != edit::kNone && stops.size() > 1) {
    stops.erase(stops.begin() + static_cast<std::ptrdiff_t>(under));
    return true;
  }
  if (ImGui::IsItemActivated()) {
    drag_state.stop = under;
    if (under != edit::kNone) return false;
    const auto later = std::find_if(stops.begin(), stops.end(), [&](auto& s) { return s.t > t; });
    drag_state.stop = static_cast<std::size_t>(later - stops.begin());
    stops.insert(later, {t, fresh});
    return true;
  }
  const std::size_t i = drag_state.stop;
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2) || i >= stops.size()) return false;
  stops[i].t = std::clamp(t, i > 0 ? stops[i - 1].t : 0, i + 1 < stops.size() ? stops[i + 1].t : 1);
  return true;
}

template <class StopPosition>
std::size_t stop_under_pointer(std::size_t count, const StopPosition& position) {
  std::size_t nearest = edit::kNone;
  float best = ImGui::IsItemHovered() ? kStopPickRadius : 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (const float distance = length(position(i) - ImGui::GetMousePos()); distance < best) {
      best = distance;
      nearest = i;
    }
  }
  return nearest;
}

void draw_curve(const Curve& curve, const Plot& plot, const Scale& scale) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const auto each_piece = [&](const auto& piece) {
    ImVec2 from = plot.at(0, scale.normalize(curve.front().value));
    for (std::size_t i = 0; i <= curve.size(); ++i) {
      const Stop<double> stop = i < curve.size() ? curve[i] : Stop<double>{1, curve.back().value};
      const ImVec2 to = plot.at(stop.t, scale.normalize(stop.value));
      piece(from, to);
      from = to;
    }
  };
  const ImDrawListFlags flags = draw.Flags;
  draw.Flags &= ~ImDrawListFlags_AntiAliasedFill;  // soft edges would show between the pieces
  each_piece([&](ImVec2 a, ImVec2 b) {
    draw.AddQuadFilled(a, b, {b.x, plot.high.y}, {a.x, plot.high.y}, with_alpha(kAccent, 0.13F));
  });
  draw.Flags = flags;
  each_piece([&](ImVec2 a, ImVec2 b) { draw.AddLine(a, b, kAccent, 1.6F); });
}

void draw_gradient(const Gradient& gradient, const Plot& plot) {
  draw_checkerboard(plot.low, plot.high, 6);
  Stop<Color> from{0, gradient.front().value};
  for (std::size_t i = 0; i <= gradient.size(); ++i) {
    const Stop<Color> to = i < gradient.size() ? gradient[i] : Stop<Color>{1, from.value};
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(plot.at(from.t, 1), plot.at(to.t, 0),
                                                        to_imgui(from.value), to_imgui(to.value),
                                                        to_imgui(to.value), to_imgui(from.value));
    from = to;
  }
}

Color color_at(const Gradient& gradient, double t) {
  const auto to = std::find_if(gradient.begin(), gradient.end(), [&](auto& s) { return s.t > t; });
  if (to == gradient.begin()) return to->value;
  const auto from = to - 1;
  if (to == gradient.end()) return from->value;
  const auto mix = [&](std::uint8_t Color::*channel) {
    const double fraction = (t - from->t) / (to->t - from->t);
    return static_cast<std::uint8_t>(
        std::lround(from->value.*channel * (1 - fraction) + to->value.*channel * fraction));
  };
  return {mix(&Color::r), mix(&Color::g), mix(&Color::b), mix(&Color::a)};
}

Gradient even_gradient(std::initializer_list<const char*> colors) {
  Gradient gradient;
  for (const char* color : colors) {
    gradient.push_back(
        {static_cast<double>(gradient.size()) / static_cast<double>(colors.size() - 1),
         *binding::parse_color(color)});
  }
  return gradient;
}

template <class Stops, class Paint>
bool list_presets(const std::vector<std::pair<const char*, Stops>>& presets, Stops& stops,
                  const Paint& draw_preset) {
  bool picked = false;
  int id = 0;
  for (const auto& [name, preset] : presets) {
    if (list_item(id++, name, false)) {
      stops = preset;
      picked = true;
    }
    const ImVec2 high = ImGui::GetItemRectMax() - ImVec2(6, 5);
    draw_preset(preset, Plot{high - ImVec2(64, 15), high});
  }
  return picked;
}

}  // namespace

bool stops_editor(Curve& curve, float width, const Limits& limits) {
  ImGui::InvisibleButton("curve", {width, 78});
  const Plot plot{ImGui::GetItemRectMin() + ImVec2(kInset, kInset),
                  ImGui::GetItemRectMax() - ImVec2(kInset, kInset)};
  if (ImGui::IsItemActivated()) drag_state.scale = Scale(curve);
  const Scale scale = ImGui::IsItemActive() ? drag_state.scale : Scale(curve);

  const auto position = [&](std::size_t i) {
    return plot.at(curve[i].t, scale.normalize(curve[i].value));
  };
  const float fraction = (plot.high.y - ImGui::GetMousePos().y) / (plot.high.y - plot.low.y);
  const double value = std::clamp(edit::rounded(std::lerp(scale.bottom, scale.top, fraction), 2),
                                  limits.low, limits.high);
  std::size_t under = stop_under_pointer(curve.size(), position);
  const bool changed = handle_stops(curve, plot, under, value);
  if (ImGui::IsItemActive()) under = drag_state.stop;
  if (changed && ImGui::IsItemActive()) curve[under].value = value;

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kSunken, kRounding);
  for (const double t : {0.25, 0.5, 0.75}) draw.AddLine(plot.at(t, 0), plot.at(t, 1), kPanel);
  for (const double level : {scale.normalize(0), scale.normalize(1)}) {
    draw.AddLine(plot.at(0, level), plot.at(1, level), kControl);
  }
  draw_curve(curve, plot, scale);
  for (std::size_t i = 0; i < curve.size(); ++i) {
    draw.AddCircleFilled(position(i), i == under ? 5.5F : 4, i == under ? kText : kAccent);
  }
  if (under < curve.size()) {
    tooltip("×" + format_significant(curve[under].value, 3) + " at " +
            format_fixed(100 * curve[under].t, 0) + '%');
  }
  if (scale.top > 1)
    draw_text(plot.low, {plot.high.x, plot.low.y + 14}, "×" + format_significant(scale.top, 3),
              kTextDim, 0, Font::small);
  return changed;
}

bool stops_editor(Gradient& gradient, float width, const Limits& /*limits*/) {
  const bool released = ImGui::InvisibleButton("gradient", {width, 40});
  const Plot plot{ImGui::GetItemRectMin() + ImVec2(kInset, 1),
                  ImGui::GetItemRectMax() - ImVec2(kInset, 15)};
  const ImVec2 pointer = ImGui::GetMousePos();
  const std::size_t under = stop_under_pointer(gradient.size(), [&](std::size_t i) {
    return ImVec2(plot.at(gradient[i].t, 0).x, pointer.y);
  });
  bool changed = handle_stops(gradient, plot, under, color_at(gradient, plot.time_at(pointer)));
  if (released && ImGui::GetIO().MouseDragMaxDistanceSqr[0] < 4) ImGui::OpenPopup("stop");

  draw_gradient(gradient, plot);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    const ImVec2 centre = plot.at(gradient[i].t, 0) + ImVec2(0, 7);
    const bool hot =
        i == (ImGui::IsPopupOpen("stop") || ImGui::IsItemActive() ? drag_state.stop : under);
    const ImU32 rim = hot ? kAccent : kTextDim;
    draw.AddTriangleFilled(centre - ImVec2(0, 11), centre + ImVec2(5, -4), centre - ImVec2(5, 4),
                           rim);
    draw.AddCircleFilled(centre, 7, rim);
    draw.AddCircleFilled(centre, 5.5F, with_alpha(to_imgui(gradient[i].value), 1));
  }
  if (ImGui::BeginPopup("stop")) {
    if (drag_state.stop < gradient.size() && color_picker(gradient[drag_state.stop].value))
      changed = true;
    ImGui::EndPopup();
  }
  return changed;
}

bool show_presets(Curve& curve) {
  static const std::vector<std::pair<const char*, Curve>> presets{
      {"Fall", {{0, 1}, {1, 0}}},
      {"Rise", {{0, 0}, {1, 1}}},
      {"In and out", {{0, 0}, {0.15, 1}, {0.6, 0.8}, {1, 0}}},
      {"Late fall", {{0, 1}, {0.7, 1}, {1, 0}}},
      {"Flash", {{0, 1}, {0.15, 0.4}, {0.5, 0.1}, {1, 0}}},
      {"Twinkle", {{0, 0}, {0.15, 1}, {0.3, 0.3}, {0.45, 1}, {0.6, 0.2}, {0.75, 0.8}, {1, 0}}},
      {"Swell", {{0, 0.5}, {0.3, 1.4}, {1, 2}}},
      {"Level", {{0, 1}, {1, 1}}}};
  return list_presets(presets, curve,
                      [](const Curve& c, const Plot& plot) { draw_curve(c, plot, Scale(c)); });
}

bool show_presets(Gradient& gradient) {
  static const std::vector<std::pair<const char*, Gradient>> presets{
      {"Fire", even_gradient({"#fff4c0", "#ffa030", "#e02800"})},
      {"Ice", even_gradient({"#ffffff", "#80d8ff", "#2848ff"})},
      {"Magic", even_gradient({"#80f0ff", "#a070ff", "#ff50a0"})},
      {"Poison", even_gradient({"#f0ffa0", "#58e040", "#0c6848"})},
      {"Smoke", even_gradient({"#d8d8dc", "#484850"})},
      {"Rainbow", even_gradient({"#ff4848", "#ffd840", "#48e880", "#40b0ff", "#c060ff"})},
      {"Fade", even_gradient({"#ffffff", "#ffffff00"})}};
  return list_presets(presets, gradient, draw_gradient);
}

}  // namespace mote::editor
