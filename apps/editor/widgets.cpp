#include "editor/widgets.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "edit/values.hpp"
#include "scene/parse_number.hpp"

namespace mote::editor {
namespace {

ImFont* imgui_font(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }
float font_size(Font font) { return imgui_font(font)->FontSize * ImGui::GetIO().FontGlobalScale; }

void fill_item(ImU32 color) {
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            ImGui::GetColorU32(color), kRounding);
}

void draw_text_in_item(std::string_view text, ImU32 color, float align, float margin = 7) {
  draw_text(ImGui::GetItemRectMin() + ImVec2(margin, 0),
            ImGui::GetItemRectMax() - ImVec2(margin, 0), text, color, align);
}

std::string with_format(double number, std::chars_format format, int precision) {
  char text[400];
  return {text, std::to_chars(text, text + sizeof text, number + 0.0, format, precision).ptr};
}

/// The one number field that is being typed in or dragged.
struct NumberState {
  ImGuiID typing = 0;
  int frame = 0;  ///< The last frame in which that field was shown.
  std::string text;
  bool focused = false;
  bool next_wanted = false;  ///< Tab was pressed, so the next field takes over.
  double start = 0;
  double travel = 0;
  bool dragged = false;
};
NumberState number_state;

std::optional<double> read_number(std::string text) {
  std::replace(text.begin(), text.end(), ',', '.');
  std::erase(text, ' ');
  const std::optional<double> number = scene::parse_number(text);
  return number && !std::isnan(*number) ? number : std::nullopt;
}

bool type_number(const char* id, double& value, float width, bool automatic) {
  NumberState& state = number_state;
  if (!state.focused) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ImGui::PushID(id);
  const bool returned =
      ImGui::InputText("##typed", &state.text,
                       ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue |
                           ImGuiInputTextFlags_CallbackCompletion,
                       [](ImGuiInputTextCallbackData* /*data*/) {
                         number_state.next_wanted = true;
                         return 0;
                       });
  ImGui::PopID();
  const std::optional<double> typed = read_number(state.text);
  const bool active = ImGui::IsItemActive();
  state.focused = state.focused || active;
  ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                      typed ? kAccent : kRed, kRounding);
  if (!typed) tooltip("Type a number, such as 2.5");
  if (!state.focused || (active && !state.next_wanted)) return false;
  state.typing = 0;
  const bool entered = returned || state.next_wanted;
  return typed && (*typed != std::exchange(value, *typed) || (automatic && entered));
}

bool drag_number(double& value, const NumberStyle& style) {
  NumberState& state = number_state;
  const Limits& limits = style.limits;
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) {
    state.start = std::isfinite(value) ? value : style.typical;
    state.travel = 0;
    state.dragged = false;
  }
  if (!ImGui::IsItemActive()) return false;
  state.travel += io.MouseDelta.x * (io.KeyShift ? 0.1 : 1);
  state.dragged = state.dragged || ImGui::IsMouseDragging(0, 3);
  if (!state.dragged || io.MouseDelta.x == 0) return false;

  // An unbounded number changes in proportion to its magnitude, and faster the further it is
  // dragged.
  const bool bounded = limits.high - limits.low <= 360;
  const bool scaled = !bounded && style.unit != "°";
  const double step = std::max(scaled ? std::abs(state.start) : 0, style.typical) / 150;
  const double moved = state.travel * step * (scaled ? 1 + std::abs(state.travel) / 200 : 1);
  const int decimals = static_cast<int>(std::ceil(-std::log10(step * (io.KeyShift ? 0.3 : 3))));
  const double low = limits.above_low ? limits.low + std::pow(10, -decimals) : limits.low;
  const double next = std::clamp(
      edit::rounded(state.start + moved, limits.whole ? std::min(decimals, 0) : decimals), low,
      limits.high);
  return next != std::exchange(value, next);
}

}  // namespace

void apply_theme() {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {10, 10};
  style.FramePadding = {7, 5};
  style.ItemSpacing = {kGap, kGap};
  style.WindowBorderSize = 0;
  style.WindowMinSize = {1, 1};
  style.FrameRounding = style.GrabRounding = style.ChildRounding = kRounding;
  style.PopupRounding = 6;
  style.ScrollbarSize = 10;
  const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
    for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(kText, {ImGuiCol_Text});
  set(kTextDim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  set(kPanel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
  set(IM_COL32(33, 35, 44, 255), {ImGuiCol_PopupBg});
  set(kControl, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
  set(kRaised, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_Border,
                ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
  set(with_alpha(kRaised, 0.7F), {ImGuiCol_HeaderHovered});
  set(kAccent, {ImGuiCol_CheckMark, ImGuiCol_DragDropTarget});
  set(with_alpha(kAccent, 0.35F), {ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
  set(0, {ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
  set(IM_COL32(0, 0, 0, 140), {ImGuiCol_ModalWindowDimBg});
}

ImU32 with_alpha(ImU32 color, float alpha) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * alpha) << IM_COL32_A_SHIFT;
}

float length(ImVec2 vector) { return std::hypot(vector.x, vector.y); }

std::string format_significant(double number, int significant) {
  return number == kEndless ? "∞" : with_format(number, std::chars_format::general, significant);
}

std::string format_fixed(double number, int decimals) {
  return with_format(number, std::chars_format::fixed, decimals);
}

std::string display_name(std::string_view key) {
  std::string heading(key);
  std::replace_if(
      heading.begin(), heading.end(), [](char c) { return c == '_' || c == '-'; }, ' ');
  if (!key.empty() && key[0] >= 'a' && key[0] <= 'z') heading[0] = static_cast<char>(key[0] - 32);
  return heading;
}

ImVec2 text_size(std::string_view text, Font font) {
  if (text.empty()) return {0, font_size(font)};
  return imgui_font(font)->CalcTextSizeA(font_size(font), FLT_MAX, 0, text.begin(), text.end());
}

void draw_text(ImVec2 low, ImVec2 high, std::string_view text, ImU32 color, float align,
               Font font) {
  if (text.empty()) return;
  const ImVec2 available = high - low - text_size(text, font);
  const ImVec4 clip{low.x, low.y, high.x, high.y};
  ImGui::GetWindowDrawList()->AddText(
      imgui_font(font), font_size(font),
      low + ImVec2(std::max(0.0F, available.x * align), available.y / 2), ImGui::GetColorU32(color),
      text.begin(), text.end(), 0, &clip);
}

void draw_wrapped_text(ImVec2 low, ImVec2 high, std::string_view text, ImU32 color) {
  const ImVec4 clip{low.x, low.y, high.x, high.y};
  ImGui::GetWindowDrawList()->AddText(imgui_font(Font::small), font_size(Font::small), low, color,
                                      text.begin(), text.end(), high.x - low.x, &clip);
}

void draw_checkerboard(ImVec2 low, ImVec2 high, float side) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, IM_COL32(96, 96, 100, 255));
  for (float y = 0; low.y + y * side < high.y; ++y) {
    for (float x = std::fmod(y, 2.0F); low.x + x * side < high.x; x += 2) {
      const ImVec2 corner = low + ImVec2(x, y) * side;
      draw.AddRectFilled(corner,
                         {std::min(corner.x + side, high.x), std::min(corner.y + side, high.y)},
                         IM_COL32(66, 66, 70, 255));
    }
  }
}

void label(std::string_view text, ImU32 color, Font font) {
  ImGui::Dummy({std::ceil(text_size(text, font).x) + 1, kRow});
  draw_text(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), text, color, 0, font);
}

void paragraph(std::string_view text, ImU32 color, Font font) {
  if (text.empty()) return;
  ImGui::PushFont(imgui_font(font));
  ImGui::PushStyleColor(ImGuiCol_Text, color);
  ImGui::PushTextWrapPos(0);
  ImGui::TextUnformatted(text.begin(), text.end());
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void tooltip(std::string_view text) {
  if (text.empty() || !(ImGui::IsItemHovered() || ImGui::IsItemActive())) return;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 6});
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(420);
  ImGui::TextUnformatted(text.begin(), text.end());
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void begin_panel(const char* id, ImVec2 low, ImVec2 high, ImVec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(low);
  ImGui::SetNextWindowSize(high - low);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  if ((flags & ImGuiWindowFlags_NoScrollbar) != 0) flags |= ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::Begin(id, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
}

bool begin_dialog(const char* id, std::string_view title, float width) {
  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  ImGui::SetNextWindowPos(ImGui::GetIO().DisplaySize * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({width, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {20, 16});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  const bool open =
      ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar(2);
  if (!open) return false;
  paragraph(title, kText, Font::large);
  ImGui::Dummy({0, 6});
  return true;
}

void close_popups() { ImGui::ClosePopupsOverWindow(nullptr, true); }

void close_popups_above() { ImGui::ClosePopupsOverWindow(ImGui::GetCurrentWindow(), true); }

void finish_typing() { ImGui::ClearActiveID(); }

void align_right(float width) { ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width); }

bool button(const char* id, std::string_view text, Style style, float width) {
  const bool clicked =
      ImGui::InvisibleButton(id, {width > 0 ? width : std::ceil(text_size(text).x) + 20, kRow});
  const bool hot = ImGui::IsItemHovered();
  ImU32 text_color = style == Style::quiet && !hot ? kTextDim : kText;
  if (style == Style::primary) {
    fill_item(hot ? IM_COL32(255, 198, 122, 255) : kAccent);
    text_color = kSunken;
  } else if (style == Style::chosen) {
    fill_item(with_alpha(kAccent, hot ? 0.26F : 0.17F));
    text_color = kAccent;
  } else if (hot || style == Style::plain) {
    fill_item(hot ? kRaised : kControl);
  }
  draw_text_in_item(text, text_color, 0.5F, 2);
  return clicked;
}

bool icon_button(const char* icon, std::string_view help, Style style) {
  const bool clicked = button(icon, icon, style, kRow);
  tooltip(help);
  return clicked;
}

bool check_box(const char* id, bool& value) {
  if (!button(id, value ? "✓" : "", value ? Style::chosen : Style::plain, kRow)) return false;
  value = !value;
  return true;
}

bool begin_dropdown(const char* id, std::string_view text, float width, ImU32 color) {
  if (button(id, "", Style::plain, width)) ImGui::OpenPopup(id);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  draw_text(low + ImVec2(7, 0), high - ImVec2(20, 0), text, color);
  draw_text_in_item("▾", kTextDim, 1);
  if (!ImGui::IsPopupOpen(id)) return false;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool above = high.y > screen.y - 260;
  ImGui::SetNextWindowPos({high.x, above ? low.y - 2 : high.y + 2}, ImGuiCond_Always,
                          {1, above ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {FLT_MAX, above ? low.y : screen.y - high.y - 8});
  return ImGui::BeginPopup(id);
}

bool list_item(int id, std::string_view text, bool selected, ImGuiSelectableFlags flags) {
  ImGui::PushID(id);
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const float width =
      std::max(ImGui::GetContentRegionAvail().x, std::min(text_size(text).x + 8, 400.0F));
  const bool clicked = ImGui::Selectable("", selected, flags, {width, kRow - kGap});
  draw_text(low + ImVec2(3, 0), low + ImVec2(width, kRow - kGap), text, selected ? kAccent : kText);
  ImGui::PopID();
  return clicked;
}

bool text_field(const char* id, std::string& text, float width, const char* hint) {
  static ImGuiID typing = 0;
  static int frame = 0;
  static std::string typed;
  if (frame + 1 < ImGui::GetFrameCount()) typing = 0;
  const ImGuiID own = ImGui::GetID(id);
  std::string shown = typing == own ? typed : text;
  ImGui::SetNextItemWidth(width);
  ImGui::PushID(id);
  ImGui::InputTextWithHint("##text", hint, &shown, ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();
  if (ImGui::IsItemActive()) {
    typing = own;
    frame = ImGui::GetFrameCount();
    typed = std::move(shown);
    return false;
  }
  if (typing != own) return false;
  typing = 0;
  return shown != std::exchange(text, shown);
}

bool number_field(const char* id, double& value, float width, const NumberStyle& style) {
  NumberState& state = number_state;
  const auto start_typing = [&] {
    state = {.typing = ImGui::GetID(id),
             .frame = ImGui::GetFrameCount(),
             .text = edit::format_value(value)};
  };
  // Text typed into a field that is no longer shown must not end up in another.
  if (state.frame + 1 < ImGui::GetFrameCount()) state.typing = 0;
  if (state.next_wanted && state.frame == ImGui::GetFrameCount()) start_typing();
  if (state.typing == ImGui::GetID(id)) {
    state.frame = ImGui::GetFrameCount();
    return type_number(id, value, width, style.automatic);
  }

  const bool clicked = ImGui::InvisibleButton(id, {width, kRow});
  const bool changed = drag_number(value, style);
  const bool hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (hot) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (clicked && !state.dragged) start_typing();

  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  fill_item(hot ? kRaised : kControl);
  if (const Limits& limits = style.limits; limits.low == 0 && limits.high <= 180 && value > 0) {
    const float reach = (width - 6) * static_cast<float>(value / limits.high);
    ImGui::GetWindowDrawList()->AddRectFilled(
        {low.x + 3, high.y - 2}, {low.x + 3 + reach, high.y},
        with_alpha(style.color == kText ? kAccent : kTextDim, 0.55F));
  }
  const std::string text = format_significant(value);
  const float indent = 7 + (*style.prefix != '\0' ? 12.0F : 0.0F);
  draw_text(low + ImVec2(7, 0), high, style.prefix, kTextDim, 0, Font::small);
  draw_text(low + ImVec2(indent, 0), high - ImVec2(3, 0), text, style.color);
  if (indent + text_size(text).x + text_size(style.unit, Font::small).x + 8 < width) {
    draw_text(low, high - ImVec2(6, 0), style.unit, kTextDim, 1, Font::small);
  }
  return changed;
}

bool swatch(const char* id, Color color, float width) {
  const bool clicked = ImGui::InvisibleButton(id, {width, kRow});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  if (color.a < 255) draw_checkerboard(low + ImVec2(1, 1), high - ImVec2(1, 1), 6);
  fill_item(to_imgui(color));
  ImGui::GetWindowDrawList()->AddRect(low, high, ImGui::IsItemHovered() ? kText : kRaised,
                                      kRounding);
  return clicked;
}

bool search_field(const char* hint, std::string& text, float width, bool focus) {
  if (focus) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(width);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kSunken);
  const bool entered = ImGui::InputTextWithHint(
      "##search", hint, &text,
      ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::PopStyleColor();
  return entered;
}

}  // namespace mote::editor
