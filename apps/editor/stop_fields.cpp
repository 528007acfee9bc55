#include "editor/stop_fields.hpp"

#include <algorithm>

namespace mote::editor {
namespace {

constexpr float kEaseMenuWidth = 200;

std::string_view name_of(Ease ease) { return ease_names()[static_cast<std::size_t>(ease)]; }

/// Draws the ease at the right end of the last item.
void draw_ease(Ease ease) {
  constexpr int kPieces = 24;
  const ImVec2 end = ImGui::GetItemRectMax() - ImVec2(8, 6);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (int i = 0; i <= kPieces; ++i) {
    const double u = static_cast<double>(i) / kPieces;
    draw.PathLineTo(
        end - ImVec2(static_cast<float>(36 * (1 - u)), static_cast<float>(13 * eased(ease, u))));
  }
  draw.PathStroke(kAccent, 0, 1.3F);
}

/// Lists the eases, inside an open popup.
std::optional<Ease> pick_ease(std::optional<Ease> current) {
  std::optional<Ease> picked;
  for (std::size_t i = 0; i < ease_names().size(); ++i) {
    const auto ease = static_cast<Ease>(i);
    if (list_item(static_cast<int>(i), name_of(ease), ease == current)) picked = ease;
    draw_ease(ease);
  }
  ImGui::Dummy({kEaseMenuWidth - 20, 0});
  return picked;
}

}  // namespace

bool ease_field(const char* id, Ease& ease, float width) {
  if (!begin_dropdown(id, name_of(ease), width, ease == Ease::linear ? kTextDim : kText)) {
    return false;
  }
  const std::optional<Ease> picked = pick_ease(ease);
  ImGui::EndPopup();
  ease = picked.value_or(ease);
  return picked.has_value();
}

bool ease_field(const char* id, std::optional<Ease>& ease, Ease inherited, float width) {
  if (!begin_dropdown(id, name_of(ease.value_or(inherited)), width, ease ? kText : kTextDim)) {
    return false;
  }
  const bool cleared = list_item(-1, "As the others", !ease);
  const std::optional<Ease> picked = pick_ease(ease);
  ImGui::EndPopup();
  if (cleared || picked) ease = picked;
  return cleared || picked;
}

bool time_field(edit::StopList& list, std::size_t index, float width, const NumberStyle& style) {
  double t = list.stops[index].t;
  if (!number_field("time", t, width, style)) return false;
  list.move(index, std::clamp(t, style.limits.low, style.limits.high));
  return true;
}

}  // namespace mote::editor
