#include "editor/curves.hpp"

#include <algorithm>
#include <cmath>

#include "edit/values.hpp"
#include "edit/written_value.hpp"
#include "editor/stop_fields.hpp"
#include "editor/value_field.hpp"
#include "effect/binding/colors.hpp"

namespace mote::editor {
namespace {

constexpr float kStopPickRadius = 9;  // how near the pointer must be to a stop
constexpr float kInset = 8;
constexpr float kCurveHeight = 136;
constexpr float kGradientHeight = 52;
constexpr int kEasedPieces = 48;
constexpr Limits kTimes{.low = 0, .high = 1};

/// The stops with the values of their parameters, and each with its ease.
template <class T>
std::vector<Stop<T>> resolve(const edit::StopList& list, const Parameters& parameters,
                             T (*convert)(const Value&)) {
  std::vector<Stop<T>> stops;
  stops.reserve(list.stops.size());
  for (const edit::WrittenStop& stop : list.stops) {
    stops.push_back(
        {stop.t, convert(edit::resolved(stop.value, parameters)), stop.ease.value_or(list.ease)});
  }
  return stops;
}

bool is_bound_or_eased(const edit::WrittenStop& stop) {
  return stop.ease || !edit::parameter_name(stop.value).empty();
}

double mix(double from, double to, double weight) { return std::lerp(from, to, weight); }

Color mix(Color from, Color to, double weight) {
  const auto channel = [&](std::uint8_t Color::*member) {
    const double value = mix(from.*member, to.*member, weight);
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 255.0)));
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

/// Follows the eases with straight pieces, from t = 0 to 1.
template <class T>
std::vector<Stop<T>> flatten(const std::vector<Stop<T>>& stops) {
  std::vector<Stop<T>> line{{0, stops.front().value}, stops.front()};
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Stop<T>& from = stops[i - 1];
    const Stop<T>& to = stops[i];
    if (from.ease == Ease::step) line.push_back({to.t, from.value});
    for (int piece = 1; from.ease > Ease::step && piece < kEasedPieces; ++piece) {
      const double u = static_cast<double>(piece) / kEasedPieces;
      line.push_back({mix(from.t, to.t, u), mix(from.value, to.value, eased(from.ease, u))});
    }
    line.push_back(to);
  }
  line.push_back({1, stops.back().value});
  return line;
}

/// The value range of a curve's plot.
struct Scale {
  double bottom = 0;
  double top = 1;

  Scale() = default;
  explicit Scale(const Curve& curve) {
    for (const Stop<double>& stop : flatten(curve)) {
      bottom = std::min(bottom, stop.value);
      top = std::max(top, stop.value);
    }
  }

  [[nodiscard]] double normalize(double value) const {
    return std::clamp((value - bottom) / (top - bottom), -0.05, 1.05);
  }
};

Scale drag_scale;  ///< Frozen during a drag.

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

/// Selects, adds, moves and removes the stops of the last item. `under` is the one at the pointer,
/// or edit::kNone, and `fresh` the value of a new one.
bool handle_stops(edit::StopList& list, const Plot& plot, std::size_t under, std::size_t& selected,
                  const Value& fresh) {
  const double t = plot.time_at(ImGui::GetMousePos());
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && under != edit::kNone &&
      list.stops.size() > 1) {
    list.erase(under);
    selected = std::min(under, list.stops.size() - 1);
    return true;
  }
  if (ImGui::IsItemActivated()) {
    selected = under != edit::kNone ? under : list.insert(t, fresh);
    return under == edit::kNone;
  }
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(0, 2)) return false;
  list.move(selected, t);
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
  const Curve line = flatten(curve);
  const auto each_piece = [&](const auto& piece) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      piece(plot.at(line[i - 1].t, scale.normalize(line[i - 1].value)),
            plot.at(line[i].t, scale.normalize(line[i].value)));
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
  for (const Stop<Color>& to : flatten(gradient)) {
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(plot.at(from.t, 1), plot.at(to.t, 0),
                                                        to_imgui(from.value), to_imgui(to.value),
                                                        to_imgui(to.value), to_imgui(from.value));
    from = to;
  }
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
bool list_presets(const std::vector<std::pair<const char*, Stops>>& presets, edit::StopList& list,
                  const Paint& draw_preset) {
  bool picked = false;
  int id = 0;
  for (const auto& [name, preset] : presets) {
    if (list_item(id++, name, false)) {
      list = edit::to_stops(edit::to_value(preset));
      picked = true;
    }
    const ImVec2 high = ImGui::GetItemRectMax() - ImVec2(6, 5);
    draw_preset(preset, Plot{high - ImVec2(64, 15), high});
  }
  return picked;
}

bool curve_box(edit::StopList& list, const Parameters& parameters, const Limits& limits,
               float width, std::size_t& selected) {
  ImGui::InvisibleButton("curve", {width, kCurveHeight});
  const Plot plot{ImGui::GetItemRectMin() + ImVec2(kInset, kInset),
                  ImGui::GetItemRectMax() - ImVec2(kInset, kInset)};
  Curve curve = resolve(list, parameters, edit::number_of);
  if (ImGui::IsItemActivated()) drag_scale = Scale(curve);
  const Scale scale = ImGui::IsItemActive() ? drag_scale : Scale(curve);

  const auto position = [&](std::size_t i) {
    return plot.at(curve[i].t, scale.normalize(curve[i].value));
  };
  const float fraction = (plot.high.y - ImGui::GetMousePos().y) / (plot.high.y - plot.low.y);
  const double value = std::clamp(edit::rounded(std::lerp(scale.bottom, scale.top, fraction), 2),
                                  limits.low, limits.high);
  const std::size_t under = stop_under_pointer(curve.size(), position);
  const bool changed = handle_stops(list, plot, under, selected, value);
  if (Value& held = list.stops[selected].value; changed && ImGui::IsItemActive()) {
    held = edit::keep_parameters(held, value);
  }
  if (changed) curve = resolve(list, parameters, edit::number_of);

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), kSunken, kRounding);
  for (const double t : {0.25, 0.5, 0.75}) draw.AddLine(plot.at(t, 0), plot.at(t, 1), kPanel);
  for (const double level : {scale.normalize(0), scale.normalize(1)}) {
    draw.AddLine(plot.at(0, level), plot.at(1, level), kControl);
  }
  draw_curve(curve, plot, scale);
  for (std::size_t i = 0; i < curve.size(); ++i) {
    const bool bound = !edit::parameter_name(list.stops[i].value).empty();
    if (i == selected) draw.AddCircle(position(i), 7, kText);
    draw.AddCircleFilled(position(i), i == under ? 5.5F : 4, bound ? kViolet : kAccent);
  }
  if (scale.top > 1)
    draw_text(plot.low, {plot.high.x, plot.low.y + 14}, "×" + format_significant(scale.top, 3),
              kTextDim, 0, Font::small);
  return changed;
}

bool gradient_box(edit::StopList& list, const Parameters& parameters, float width,
                  std::size_t& selected) {
  ImGui::InvisibleButton("gradient", {width, kGradientHeight});
  const Plot plot{ImGui::GetItemRectMin() + ImVec2(kInset, 1),
                  ImGui::GetItemRectMax() - ImVec2(kInset, 15)};
  const ImVec2 pointer = ImGui::GetMousePos();
  const std::size_t under = stop_under_pointer(list.stops.size(), [&](std::size_t i) {
    return ImVec2(plot.at(list.stops[i].t, 0).x, pointer.y);
  });
  const bool changed =
      handle_stops(list, plot, under, selected, list.value_at(plot.time_at(pointer), parameters));

  const Gradient gradient = resolve(list, parameters, edit::color_of);
  draw_gradient(gradient, plot);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    const ImVec2 centre = plot.at(gradient[i].t, 0) + ImVec2(0, 7);
    const bool bound = !edit::parameter_name(list.stops[i].value).empty();
    const ImU32 rim = i == selected || i == under ? kText : bound ? kViolet : kRaised;
    draw.AddTriangleFilled(centre - ImVec2(0, 11), centre + ImVec2(5, -4), centre - ImVec2(5, 4),
                           rim);
    draw.AddCircleFilled(centre, 7, rim);
    draw.AddCircleFilled(centre, 5.5F, with_alpha(to_imgui(gradient[i].value), 1));
  }
  return changed;
}

/// The time, the value and the ease of one stop.
bool stop_row(Session& session, const Key& key, edit::StopList& list, std::size_t index,
              float width) {
  const float quarter = std::floor(width / 4);
  const float ease_width = std::floor(width * 0.4F);
  bool changed = time_field(list, index, quarter, {.limits = kTimes, .prefix = "t"});
  ImGui::SameLine();
  edit::WrittenStop& stop = list.stops[index];
  changed =
      value_field(session, key, stop.value, width - quarter - ease_width - 2 * kGap) || changed;
  if (index + 1 == list.stops.size()) return changed;
  ImGui::SameLine();
  changed = ease_field("stop ease", stop.ease, list.ease, ease_width) || changed;
  tooltip("The ease from this point to the next");
  return changed;
}

bool curve_presets(edit::StopList& curve) {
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

bool gradient_presets(edit::StopList& gradient) {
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

}  // namespace

bool curve_editor(Session& session, const Key& key, edit::StopList& curve, float width,
                  std::string_view unset) {
  const bool colors = edit::is_color_key(key);
  const bool empty = curve.stops.empty();
  const float presets_width = empty ? width : 82;
  const float right = ImGui::GetCursorScreenPos().x + width;
  bool changed = false;
  if (begin_dropdown("presets", empty ? unset : "presets", presets_width, kTextDim)) {
    const edit::StopList before = curve;
    changed = colors ? gradient_presets(curve) : curve_presets(curve);
    curve.ease = before.ease;
    if (changed && std::any_of(before.stops.begin(), before.stops.end(), is_bound_or_eased)) {
      session.context.notify(
          "The preset replaced points with parameters or eases. Undo brings them back.");
    }
    ImGui::Dummy({180, 0});
    ImGui::EndPopup();
  }
  if (empty) return changed;
  ImGui::SameLine();
  changed = ease_field("ease", curve.ease, width - presets_width - kGap) || changed;
  tooltip("The ease between each pair of points");

  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID id = ImGui::GetID("selected");
  std::size_t selected =
      std::min(static_cast<std::size_t>(storage.GetInt(id)), curve.stops.size() - 1);
  const float box = right - ImGui::GetCursorScreenPos().x;
  const Parameters parameters = session.document.parameters();
  changed = (colors ? gradient_box(curve, parameters, box, selected)
                    : curve_box(curve, parameters, key.limits, box, selected)) ||
            changed;
  storage.SetInt(id, static_cast<int>(selected));
  ImGui::PushID(static_cast<int>(selected));
  changed = stop_row(session, key, curve, selected, box) || changed;
  ImGui::PopID();
  return changed;
}

}  // namespace mote::editor
