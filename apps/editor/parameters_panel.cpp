#include "editor/parameters_panel.hpp"

#include <algorithm>
#include <cmath>

#include "edit/parameter_edits.hpp"
#include "edit/values.hpp"
#include "editor/value_field.hpp"
#include "effect/shared_effect.hpp"

namespace mote::editor {
namespace {

constexpr float kNumberWidth = 60;

void show_heading(Session& session) {
  ImGui::Dummy({0, 4});
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 6);
  label("Parameters", kTextDim, Font::small);
  align_right(kRow);
  if (icon_button("+", "New parameter", Style::plain)) ImGui::OpenPopup("types");
  if (!ImGui::BeginPopup("types")) return;
  const std::pair<const char*, Value> types[] = {
      {"number", 1}, {"color", "#ffa030"}, {"pair", {0, 0}}};
  int id = 0;
  for (const auto& [type, value] : types) {
    if (!list_item(id++, display_name(type), false)) continue;
    const Path path{std::string(kParamsKey), edit::unused_parameter_name(session.document, type)};
    session.change_text("new parameter",
                        [path, first = value](edit::SceneText& text) { text.set(path, first); });
  }
  ImGui::EndPopup();
}

void show_variant_menu(Session& session) {
  edit::Document& document = session.document;
  const std::string chosen = document.variant();
  const float width = ImGui::GetContentRegionAvail().x;
  if (!begin_dropdown("variant", "Variant: " + (chosen.empty() ? "none" : chosen), width,
                      chosen.empty() ? kTextDim : kViolet)) {
    return;
  }
  int id = 0;
  const auto choice = [&](const std::string& name) {
    if (list_item(id++, name.empty() ? "None: the defaults" : name, name == chosen)) {
      session.context.defer([&document, name] { document.select_variant(name); });
    }
  };
  choice("");
  for (const Variant& variant : data_of(*document.effect()).variants) choice(variant.name);
  ImGui::Separator();
  if (std::string name; text_field("new", name, width - 20, "Name a new variant")) {
    session.context.defer([&document, name] { edit::add_variant(document, name); });
    ImGui::CloseCurrentPopup();
  }
  if (!chosen.empty() && list_item(id, "Delete " + chosen, false)) {
    session.context.defer([&document, chosen] { edit::remove_variant(document, chosen); });
  }
  ImGui::EndPopup();
}

/// The least of 1, 2, 5, 10... that leaves room beyond this magnitude.
float slider_reach(double magnitude) {
  if (magnitude == 0) return 1;
  const double decade = std::pow(10, std::floor(std::log10(1.5 * magnitude)));
  const double wanted = 1.5 * magnitude / decade;
  return static_cast<float>(decade * (wanted <= 2 ? 2 : wanted <= 5 ? 5 : 10));
}

/// A parameter has no limits, so the slider's ends follow from its value. They only ever widen.
bool slider(double& value, float width) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID low_id = ImGui::GetID("low");
  const ImGuiID high_id = ImGui::GetID("high");
  if (static_cast<float>(value) < storage.GetFloat(low_id)) {
    storage.SetFloat(low_id, -slider_reach(-value));
  }
  if (const float high = storage.GetFloat(high_id); high == 0 || static_cast<float>(value) > high) {
    storage.SetFloat(high_id, slider_reach(std::abs(value)));
  }
  const double low = storage.GetFloat(low_id);
  const double span = storage.GetFloat(high_id) - low;

  ImGui::InvisibleButton("slider", {width, kRow});
  const ImVec2 left = ImGui::GetItemRectMin() + ImVec2(7, kRow / 2);
  const float length = width - 14;
  const double before = value;
  if (ImGui::IsItemActive()) {
    const double share = std::clamp((ImGui::GetMousePos().x - left.x) / length, 0.0F, 1.0F);
    value = edit::rounded(low + span * share, 2 - static_cast<int>(std::round(std::log10(span))));
  }
  const ImVec2 knob = left + ImVec2(length * static_cast<float>((value - low) / span), 0);
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddLine(left, left + ImVec2(length, 0), kRaised, 3);
  draw.AddLine(left, knob, kViolet, 3);
  draw.AddCircleFilled(knob, 6, ImGui::IsItemHovered() || ImGui::IsItemActive() ? kText : kViolet);
  return value != before;
}

/// Returns whether the value changed.
bool show_value(Session& session, const Parameter& parameter, Value& value, ImU32 color) {
  // A field takes its type from a key's slot.
  double number = parameter.value[0];
  Color any_color;
  Pair any_pair;
  Key key{parameter.name, &number, "", {}, ""};
  if (parameter.type == ParamValue::Type::color) key.slot = &any_color;
  if (parameter.type == ParamValue::Type::pair) key.slot = &any_pair;

  const float width = ImGui::GetContentRegionAvail().x;
  if (parameter.type != ParamValue::Type::number) {
    return value_field(session, key, value, width, color);
  }
  const bool slid = slider(number, width - kNumberWidth - kGap);
  if (slid) value = number;
  ImGui::SameLine();
  return value_field(session, key, value, kNumberWidth, color) || slid;
}

void show_parameter(Session& session, const Parameter& parameter) {
  edit::Document& document = session.document;
  const std::string& name = parameter.name;
  const Path path = edit::parameter_path(document, name);
  const bool own = document.scene().has(path);  // or else the variant leaves it at its default

  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
  ImGui::PushStyleColor(ImGuiCol_Text, own ? kText : kTextDim);
  std::string typed = name;
  if (text_field("name", typed, ImGui::GetContentRegionAvail().x - kRow - kGap)) {
    session.context.defer(
        [&document, name, typed] { edit::rename_parameter(document, name, typed); });
  }
  ImGui::PopStyleColor(2);
  if (document.variant().empty()) {
    ImGui::SameLine();
    if (icon_button("✕", "Delete it. The keys that use it keep its value.")) {
      session.context.defer([&document, name] { edit::remove_parameter(document, name); });
    }
  } else if (own) {
    ImGui::SameLine();
    if (icon_button("↺", "Back to the default, in this variant")) {
      session.change_text("reset of " + name, [path](edit::SceneText& text) { text.erase(path); });
    }
  }
  if (Value value = edit::to_value(parameter);
      show_value(session, parameter, value, own ? kText : kTextDim)) {
    session.change_text(name, [path, value](edit::SceneText& text) { text.set(path, value); });
  }
}

}  // namespace

void show_parameters(Session& session) {
  ImGui::PushID("parameters");
  show_heading(session);
  const Parameters parameters = session.document.parameters();
  if (!parameters.empty() || !data_of(*session.document.effect()).variants.empty()) {
    show_variant_menu(session);
  }
  for (const Parameter& parameter : parameters) {
    ImGui::PushID(parameter.name.c_str());
    show_parameter(session, parameter);
    ImGui::PopID();
  }
  ImGui::PopID();
}

}  // namespace mote::editor
