// The editor's theme and basic widgets. Text is drawn literally: only `id` is an ImGui label.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

#include "mote/types.hpp"

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }

namespace mote {
struct Limits;
}

namespace mote::editor {

inline constexpr ImU32 kSunken = IM_COL32(18, 19, 24, 255);
inline constexpr ImU32 kPanel = IM_COL32(28, 30, 37, 255);
inline constexpr ImU32 kControl = IM_COL32(42, 45, 55, 255);
inline constexpr ImU32 kRaised = IM_COL32(56, 60, 73, 255);
inline constexpr ImU32 kText = IM_COL32(228, 231, 238, 255);
inline constexpr ImU32 kTextDim = IM_COL32(142, 149, 166, 255);
inline constexpr ImU32 kAccent = IM_COL32(255, 180, 84, 255);
inline constexpr ImU32 kBlue = IM_COL32(108, 184, 255, 255);
inline constexpr ImU32 kGreen = IM_COL32(110, 214, 150, 255);
inline constexpr ImU32 kRed = IM_COL32(255, 112, 112, 255);
inline constexpr ImU32 kViolet = IM_COL32(190, 156, 255, 255);

inline constexpr float kRow = 25;  ///< The height of a control.
inline constexpr float kGap = 4;
inline constexpr float kSmallButton = 18;  ///< The width of a narrow icon button.
inline constexpr float kRounding = 4;

enum class Font { body, small, large };

void apply_theme();

ImU32 with_alpha(ImU32 color, float alpha);
inline ImU32 to_imgui(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
float length(ImVec2 vector);

/// Formats with this many significant digits, and infinity as ∞.
std::string format_significant(double number, int significant = 10);
std::string format_fixed(double number, int decimals);

/// Converts "size_over_life" to "Size over life".
std::string display_name(std::string_view key);

ImVec2 text_size(std::string_view text, Font font = Font::body);

/// Draws one line in a box, which clips it. `align` runs from 0, the left, to 1.
void draw_text(ImVec2 low, ImVec2 high, std::string_view text, ImU32 color, float align = 0,
               Font font = Font::body);
void draw_wrapped_text(ImVec2 low, ImVec2 high, std::string_view text, ImU32 color);
void draw_checkerboard(ImVec2 low, ImVec2 high, float side);

/// An item of one line, as high as a control.
void label(std::string_view text, ImU32 color = kText, Font font = Font::body);
void paragraph(std::string_view text, ImU32 color = kText, Font font = Font::body);

/// Shows a tooltip for the last item.
void tooltip(std::string_view text);

/// Begins a panel. Call ImGui::End() after it.
void begin_panel(const char* id, ImVec2 low, ImVec2 high, ImVec2 padding,
                 ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar);

/// Opens or continues a modal dialog. If it returns true, call ImGui::EndPopup().
bool begin_dialog(const char* id, std::string_view title, float width);

void close_popups();

/// Closes those that were opened from the current window.
void close_popups_above();

/// Removes focus from the active text field, which commits what was typed.
void finish_typing();

/// Puts the next items at the right end of the line.
void align_right(float width);

enum class Style { plain, quiet, chosen, primary };

/// A width of 0 fits the text.
bool button(const char* id, std::string_view text, Style style = Style::plain, float width = 0);
bool icon_button(const char* icon, std::string_view help, Style style = Style::quiet);
bool check_box(const char* id, bool& value);

/// If it returns true, add items and call ImGui::EndPopup().
bool begin_dropdown(const char* id, std::string_view text, float width, ImU32 color = kText);
bool list_item(int id, std::string_view text, bool selected, ImGuiSelectableFlags flags = 0);

/// Returns true when the user finishes editing and the text has changed.
bool text_field(const char* id, std::string& text, float width, const char* hint = "");

struct NumberStyle {
  const Limits& limits;
  std::string_view unit{};
  double typical = 1;  ///< The magnitude that a short drag produces.
  const char* prefix = "";
  ImU32 color = kText;
  bool automatic = false;  ///< Entering the number that is shown counts as a change.
};

/// A number that can be dragged, or clicked and typed. Dragging is clamped to the limits.
bool number_field(const char* id, double& value, float width, const NumberStyle& style);

bool swatch(const char* id, Color color, float width);

/// The text changes as it is typed. Returns true at Enter.
bool search_field(const char* hint, std::string& text, float width, bool focus);

/// Calls field(item, width) for each item, on a line with buttons that remove it and that insert
/// between(item, next) after it. Returns whether one of those was clicked.
template <class Item, class Between, class Field>
bool editable_list(std::vector<Item>& items, float width, Between between, Field field) {
  bool resized = false;
  ImGui::BeginGroup();
  for (std::size_t i = 0; i < items.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    field(items[i], width - 2 * kSmallButton);
    ImGui::SameLine(0, 0);
    const bool adds = button("insert", "+", Style::quiet, kSmallButton);
    tooltip("Insert one after this");
    ImGui::SameLine(0, 0);
    const bool removes = button("remove", "×", Style::quiet, kSmallButton) && items.size() > 1;
    tooltip("Remove this one");
    const auto here = items.begin() + static_cast<std::ptrdiff_t>(i);
    if (adds) items.insert(here + 1, between(items[i], items[(i + 1) % items.size()]));
    if (removes) items.erase(here);
    resized = resized || adds || removes;
    ImGui::PopID();
  }
  ImGui::EndGroup();
  return resized;
}

}  // namespace mote::editor
