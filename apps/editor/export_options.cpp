#include "editor/export_options.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "base/strings.hpp"
#include "edit/export_edits.hpp"
#include "editor/dialogs.hpp"
#include "effect/schema.hpp"

namespace mote::editor {
namespace {

constexpr float kLabelEdge = 108;
constexpr float kResetWidth = 20;

Pair to_pair(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

void heading(const char* title) {
  ImGui::Dummy({0, 2});
  paragraph(title, kAccent, Font::small);
}

/// Shows a label, and returns the width that is left for its control.
float begin_row(std::string_view name, std::string help) {
  label(name, kTextDim);
  std::erase(help, '`');
  tooltip(help);
  ImGui::SameLine(kLabelEdge);
  return ImGui::GetContentRegionAvail().x - kResetWidth;
}

template <class T>
void reset_button(const char* id, std::optional<T>& value) {
  if (!value) return;
  ImGui::SameLine(0, 0);
  ImGui::PushID(id);
  if (button("reset", "↺", Style::quiet, kResetWidth)) value.reset();
  tooltip("Back to automatic");
  ImGui::PopID();
}

/// Limits, units and help come from the schema. A grey value is automatic.
class ExportOptions {
 public:
  ExportOptions(Session& session, Export& entry, const std::optional<bake::Plan>& plan)
      : session_(session),
        entry_(entry),
        keys_(keys_of(entry)),
        canvas_(session.document.effect()->canvas()),
        plan_(plan) {}

  void show(const std::optional<encode::SheetLayout>& layout) {
    show_file();
    const encode::Format* format = edit::format_of(entry_);
    if (format == nullptr) return;
    if (entry_.sheet) show_sheet(layout.value_or(encode::SheetLayout{8, 8, {128, 128}}));
    show_picture(*format);
    format->layout == encode::Layout::still ? show_moment() : show_animation();
    show_overrides();
  }

 private:
  [[nodiscard]] const Key& key(const char* name) const { return *find_key(keys_, name); }

  float row(const char* title, const char* name) const {
    return begin_row(title, std::string(key(name).help));
  }

  bool field(const char* id, const Key& of, double& value, float width, bool is_set,
             const char* prefix = "") {
    const Limits& limits = of.limits;
    const double typical = of.unit == "px" ? 100 : limits.whole || of.unit == "1/s" ? 20 : 1;
    if (!number_field(id, value, width,
                      {limits, of.unit, typical, prefix, is_set ? kText : kTextDim, !is_set}))
      return false;
    value = std::clamp(limits.whole ? std::round(value) : value, limits.low, limits.high);
    return true;
  }

  /// These return whether a number was dragged or typed.
  bool number(const char* title, const char* name, std::optional<double>& value, double automatic) {
    double shown = value.value_or(std::round(automatic * 1000) / 1000);
    const bool changed = field(name, key(name), shown, row(title, name), value.has_value());
    if (changed) value = shown;
    reset_button(name, value);
    return changed;
  }

  bool pair(const char* title, const char* name, std::optional<Pair>& value, Pair automatic) {
    const float half = (row(title, name) - kGap) / 2;
    Pair shown = value.value_or(automatic);
    ImGui::PushID(name);
    bool changed = field("x", key(name), shown.x, half, value.has_value());
    ImGui::SameLine();
    changed = field("y", key(name), shown.y, half, value.has_value()) || changed;
    ImGui::PopID();
    if (changed) value = shown;
    reset_button(name, value);
    return changed;
  }

  void factor(const char* title, const char* name, double& value) {
    std::optional<double> set = value == 1 ? std::nullopt : std::optional(value);
    number(title, name, set, 1);
    value = set.value_or(1);
  }

  /// The items are separated by semicolons.
  void list(const char* title, const char* name, std::optional<Names>& items, const char* hint) {
    std::string text;
    for (const std::string& item : items.value_or(Names{})) {
      text += (text.empty() ? "" : "; ") + item;
    }
    if (!text_field(name, text, row(title, name), hint)) return;
    Names typed;
    std::istringstream stream(text);
    for (std::string item; std::getline(stream, item, ';');) {
      if (!trim(item).empty()) typed.emplace_back(trim(item));
    }
    items = typed.empty() ? std::nullopt : std::optional(typed);
  }

  void show_file() {
    const encode::Format* current = edit::format_of(entry_);
    const bool was_still = current != nullptr && current->layout == encode::Layout::still;
    if (begin_dropdown("format", current != nullptr ? current->title : "",
                       begin_row("Format", ""))) {
      for (int id = 0; const encode::Format& format : encode::formats()) {
        if (list_item(id++, format.title, &format == current)) {
          edit::set_format(entry_, format);
          // A sheet is for a game, which has its own background.
          if (&format != current && entry_.sheet && entry_.backdrop.empty())
            entry_.transparent = !entry_.premultiplied;
          if (!was_still) entry_.time = session_.timeline->target_time();
        }
        tooltip(format.summary);
      }
      ImGui::EndPopup();
    }
    if (std::string name = entry_.file;
        text_field("file", name, row("File", "file")) && !name.empty()) {
      edit::set_file_name(entry_, expand_home(name));
    }
    const Effect& effect = *session_.document.effect();
    Names variants{""};
    variants.insert(variants.end(), effect.variants().begin(), effect.variants().end());
    if (variants.size() == 1 && entry_.variant.empty()) return;
    variants.emplace_back(kAllVariants);
    const auto title = [](const std::string& variant) -> std::string {
      return variant.empty() ? "Default" : variant == kAllVariants ? "A file of each" : variant;
    };
    if (!begin_dropdown("variant", title(entry_.variant), row("Variant", "variant"))) return;
    for (int id = 0; const std::string& variant : variants) {
      if (list_item(id++, title(variant), variant == entry_.variant))
        edit::set_variant(entry_, variant);
    }
    ImGui::EndPopup();
  }

  void show_sheet(const encode::SheetLayout& layout) {
    heading("Sheet");
    // A grid sets the number of frames, and a cell their size.
    if (pair("Grid", "grid", entry_.grid, to_pair(layout.columns, layout.rows))) {
      entry_.fps.reset();
      entry_.frames.clear();
    }
    if (pair("Cell", "cell", entry_.cell, to_pair(layout.cell.width, layout.cell.height))) {
      entry_.size.reset();
    }
    number("Padding", "padding", entry_.padding, encode::kFrameMargin);
    if (!entry_.transparent && !entry_.premultiplied) return;
    begin_row("Trim", "Crops all the frames to the rectangle that holds their content.");
    if (bool trim = !entry_.no_trim; check_box("trim", trim)) entry_.no_trim = !trim;
  }

  void choose_backdrop() {
    ask_for_backdrop(session_, [&entry = entry_, &document = session_.document](const auto& file) {
      entry.backdrop = file.lexically_proximate(document.source().folder).generic_string();
      entry.transparent = entry.premultiplied = false;
    });
  }

  void show_background(const encode::Format& format) {
    constexpr const char* kNames[] = {"Scene colour", "Transparent", "Premultiplied alpha"};
    const int count = format.alpha == encode::AlphaSupport::full     ? 3
                      : format.alpha == encode::AlphaSupport::binary ? 2
                                                                     : 1;
    const int current = std::min(entry_.premultiplied ? 2 : entry_.transparent ? 1 : 0, count - 1);
    const std::string image = std::filesystem::path(entry_.backdrop).filename().string();
    const float width = begin_row(
        "Background",
        "Transparent suits most programs. Premultiplied alpha keeps glow exact over any picture, "
        "in an engine that blends it so.");
    if (!begin_dropdown("background", image.empty() ? kNames[current] : image, width)) return;
    for (int i = 0; i < count; ++i) {
      if (!list_item(i, kNames[i], image.empty() && i == current)) continue;
      entry_.transparent = i == 1;
      entry_.premultiplied = i == 2;
      entry_.backdrop.clear();
    }
    if (list_item(-1, "An image…", !image.empty())) choose_backdrop();
    ImGui::EndPopup();
  }

  void show_picture(const encode::Format& format) {
    heading("Picture");
    const Pair own = to_pair(canvas_.width, canvas_.height);
    const Pair before =
        entry_.size.value_or(plan_ ? to_pair(plan_->size.width, plan_->size.height) : own);
    const auto height_for = [&](double width) {
      return std::max(1.0, std::round(width * own.y / own.x));
    };
    // A new width keeps the canvas's proportions, unless the height has left them.
    if (pair("Size", "size", entry_.size, before) && entry_.size && entry_.size->x != before.x &&
        before.y == height_for(before.x)) {
      entry_.size->y = height_for(entry_.size->x);
    }
    show_background(format);
    factor("Motion blur", "motion_blur", entry_.motion_blur);
    if (format.layout == encode::Layout::sequence) return;
    text_field("limit", entry_.max_size,
               begin_row("Size limit",
                         "A file that is larger gives up quality, and then frame rate and size if "
                         "those are automatic, until it fits."),
               "none, or such as 2MB");
  }

  void show_moment() {
    heading("Moment");
    if (entry_.time) return void(number("Time", "time", entry_.time, 0));
    if (button("time", "The best moment", Style::plain, row("Time", "time"))) {
      entry_.time = session_.timeline->target_time();
    }
  }

  void show_animation() {
    heading("Animation");
    // With a grid, either of the duration and the rate gives the other.
    const bool counted = entry_.sheet && entry_.grid;
    const bool planned = plan_ && plan_->fps > 0;
    const double seconds = counted && planned ? static_cast<double>(plan_->length) / plan_->fps
                                              : canvas_.duration / entry_.speed;
    if (number("Duration", "duration", entry_.duration, seconds) && counted) entry_.fps.reset();
    if (number("Frame rate", "fps", entry_.fps, planned ? plan_->fps : encode::kDefaultFps) &&
        counted) {
      entry_.duration.reset();
    }
    factor("Speed", "speed", entry_.speed);
    row("Seamless loop", "loop");
    check_box("loop", entry_.loop);
    ImGui::SameLine(0, 24);
    label("Reverse", kTextDim);
    ImGui::SameLine(0, 8);
    check_box("reverse", entry_.reverse);
    if (!counted || !entry_.frames.empty())
      text_field("frames", entry_.frames, row("Frames", "frames"), "all, or such as 10:40");
  }

  void show_overrides() {
    heading("For this export only");
    number("Seed", "seed", entry_.seed, static_cast<double>(session_.document.effect()->seed()));
    list("Parameters", "param", entry_.params, "none, or power=2; main=red");
    list("Settings", "set", entry_.settings, "none, or canvas.scale=2");
  }

  Session& session_;
  Export& entry_;
  std::vector<Key> keys_;
  Canvas canvas_;
  const std::optional<bake::Plan>& plan_;
};

}  // namespace

void show_export_options(Session& session, Export& entry, const std::optional<bake::Plan>& plan,
                         const std::optional<encode::SheetLayout>& layout) {
  ExportOptions(session, entry, plan).show(layout);
}

}  // namespace mote::editor
