#include "editor/color_picker.hpp"

#include <algorithm>
#include <cmath>

#include "edit/colors.hpp"
#include "edit/values.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kSwatchesPerRow = 10;
constexpr std::size_t kMaxSceneColors = 3 * kSwatchesPerRow;
constexpr Limits kDegrees{.low = 0, .high = 360, .whole = true};
constexpr Limits kPercent{.low = 0, .high = 100, .whole = true};
constexpr Limits kByte{.low = 0, .high = 255, .whole = true};

/// The one picker that is open.
struct PickerState {
  /// With alpha, each from 0 to 1. Bytes would lose the hue of a grey, and that of a dark colour.
  float hsv[4] = {};
  Color original;
  std::optional<Color> picked;  ///< It joins the recent ones when a picker next opens.
  std::vector<Color> scene;
  std::vector<Color> recent;
};
PickerState picker;

Color from_hsv(const float* hsv) {
  float rgb[3];
  ImGui::ColorConvertHSVtoRGB(hsv[0], hsv[1], hsv[2], rgb[0], rgb[1], rgb[2]);
  const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(share * 255)); };
  return {byte(rgb[0]), byte(rgb[1]), byte(rgb[2]), byte(hsv[3])};
}

void to_hsv(Color color, float* hsv) {
  const ImVec4 rgb = ImGui::ColorConvertU32ToFloat4(to_imgui(color));
  const float hue = hsv[0];
  ImGui::ColorConvertRGBtoHSV(rgb.x, rgb.y, rgb.z, hsv[0], hsv[1], hsv[2]);
  if (hsv[1] == 0) hsv[0] = hue;
  hsv[3] = rgb.w;
}

std::string hex_of(Color color) { return std::get<std::string>(edit::to_value(color).held); }

/// One of three fields in a row.
bool channel(const char* name, double& value, const Limits& limits, std::string_view unit = "") {
  const float width = std::floor((kColorPickerWidth - 2 * kGap) / 3);
  if (!number_field(name, value, width, {limits, unit, limits.high / 2, name})) return false;
  value = std::clamp(value, limits.low, limits.high);
  return true;
}

/// A field for one of the picker's own numbers.
void hsv_channel(const char* name, std::size_t index, Color& color) {
  const Limits& limits = index == 0 ? kDegrees : kPercent;
  double value = std::round(picker.hsv[index] * limits.high);
  if (!channel(name, value, limits, index == 0 ? "°" : "%")) return;
  picker.hsv[index] = static_cast<float>(value / limits.high);
  color = from_hsv(picker.hsv);
}

void rgb_channel(const char* name, std::uint8_t& byte) {
  if (double value = byte; channel(name, value, kByte)) {
    byte = static_cast<std::uint8_t>(std::lround(value));
  }
}

void show_old_and_new(Color& color) {
  const float half = (kColorPickerWidth - kGap) / 2;
  const auto caption = [](const char* text, Color under) {
    const bool light = under.a > 127 && 3 * under.r + 6 * under.g + under.b > 1400;
    draw_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), text, light ? kSunken : kText, 0.5F,
              Font::small);
  };
  if (swatch("old", picker.original, half)) color = picker.original;
  caption("old", picker.original);
  tooltip("Go back to " + hex_of(picker.original));
  ImGui::SameLine();
  swatch("new", color, half);
  caption("new", color);
}

void show_numbers(Session& session, Color& color) {
  hsv_channel("H", 0, color);
  ImGui::SameLine();
  hsv_channel("S", 1, color);
  ImGui::SameLine();
  hsv_channel("V", 2, color);
  rgb_channel("R", color.r);
  ImGui::SameLine();
  rgb_channel("G", color.g);
  ImGui::SameLine();
  rgb_channel("B", color.b);
  hsv_channel("A", 3, color);
  ImGui::SameLine();
  std::string hex = hex_of(color);
  if (!text_field("hex", hex, kColorPickerWidth - ImGui::GetItemRectSize().x - kGap)) return;
  if (const std::optional<Color> typed = edit::parse_typed_color(hex, color.a)) {
    color = *typed;
  } else {
    session.context.notify("Type a colour such as #ff8020, ff802080 or orange", true);
  }
}

void show_swatches(const char* title, const std::vector<Color>& colors, Color& color) {
  if (colors.empty()) return;
  paragraph(title, kTextDim, Font::small);
  ImGui::PushID(title);
  for (std::size_t i = 0; i < colors.size(); ++i) {
    if (i % kSwatchesPerRow != 0) ImGui::SameLine();
    ImGui::PushID(static_cast<int>(i));
    if (swatch("swatch", colors[i], kRow)) color = colors[i];
    tooltip(hex_of(colors[i]));
    ImGui::PopID();
  }
  ImGui::PopID();
}

}  // namespace

bool color_picker(Session& session, Color& color) {
  if (ImGui::IsWindowAppearing()) {
    picker.original = color;
    picker.scene = edit::scene_colors(session.document);
    picker.scene.resize(std::min(picker.scene.size(), kMaxSceneColors));
    if (const auto last = std::exchange(picker.picked, std::nullopt)) {
      edit::remember_color(picker.recent, *last, kSwatchesPerRow);
    }
  }
  if (from_hsv(picker.hsv) != color) to_hsv(color, picker.hsv);

  const Color before = color;
  show_old_and_new(color);
  ImGui::SetNextItemWidth(kColorPickerWidth);
  if (ImGui::ColorPicker4("##color", picker.hsv,
                          ImGuiColorEditFlags_InputHSV | ImGuiColorEditFlags_AlphaBar |
                              ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoInputs |
                              ImGuiColorEditFlags_NoOptions)) {
    color = from_hsv(picker.hsv);
  }
  show_numbers(session, color);
  show_swatches("In this scene", picker.scene, color);
  show_swatches("Recent", picker.recent, color);
  if (color != before) picker.picked = color;
  return color != before;
}

}  // namespace mote::editor
