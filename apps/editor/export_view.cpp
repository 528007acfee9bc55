#include "editor/export_view.hpp"

#include <algorithm>
#include <cmath>

namespace mote::editor {
namespace {

constexpr double kStartDelay = 0.15;     // seconds
constexpr double kSeekingBudget = 0.01;  // seconds of each frame
constexpr float kMaxZoom = 4;
constexpr float kMargin = 10;
constexpr float kMinCellForLines = 8;  // points
constexpr float kStripHeight = 24;

std::string format_pixels(int width, int height) {
  return std::to_string(width) + " × " + std::to_string(height) + " px";
}

std::string format_bytes(std::uint64_t count) {
  const auto bytes = static_cast<double>(count);
  if (bytes < 1000) return std::to_string(count) + " bytes";
  return bytes < 999'500 ? format_significant(bytes / 1e3, 3) + " kB"
                         : format_fixed(bytes / 1e6, bytes < 1e7 ? 2 : 1) + " MB";
}

ImVec2 to_imvec(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

void draw_pivot(ImVec2 at) {
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  for (const ImVec2 arm : {ImVec2(6, 0), ImVec2(0, 6)}) draw.AddLine(at - arm, at + arm, kGreen);
}

/// The effect's origin, from the top left of a cell.
ImVec2 pivot_in_cell(const bake::Plan& plan, const encode::SheetLayout& layout) {
  return ImVec2(plan.origin.x, plan.origin.y) +
         to_imvec(layout.left - layout.stored.x, layout.top - layout.stored.y);
}

}  // namespace

void ExportView::rest() {
  if (source_.empty()) return;
  source_.clear();
  preview_.stop();
  result_.reset();
  frame_.image = sheet_.image = nullptr;
}

void ExportView::update(const Export& entry) try {
  edit::Document& document = session_.document;
  std::string source = edit::fingerprint(entry) + std::to_string(document.version()) +
                       document.source().folder.string();
  if (source != source_) {
    source_ = std::move(source);
    preview_.stop();
    result_.reset();
    start_at_.reset();
    error_.clear();
    tasks_.clear();
    plan_.reset();
    tasks_ = edit::export_tasks(document, {&entry, 1}, options_);
    plan_ = plan_bake(tasks_.front().request, tasks_.front().effect.canvas());
    start_at_ = ImGui::GetTime() + kStartDelay;
  }
  if (start_at_ && ImGui::GetTime() >= *start_at_) {
    start_at_.reset();
    preview_.start(tasks_.front());
  }
  result_ = preview_.result();
  if (result_) error_ = result_->error;
} catch (const std::runtime_error& error) {
  error_ = error.what();
}

/// It waits at the last frame that is ready, until all are.
void ExportView::play() {
  if (!result_ || result_->frames.empty()) return;
  const auto count = static_cast<double>(result_->frames.size());
  position_ += ImGui::GetIO().DeltaTime * plan_->fps;
  position_ = result_->finished ? std::fmod(position_, count) : std::min(position_, count - 1);
}

/// While it plays, the frames move the playhead. While it is paused, the playhead picks the frame.
void ExportView::follow_timeline() {
  edit::Timeline& timeline = *session_.timeline;
  if (plan_ && plan_->fps > 0) {
    const double seconds_per_frame = tasks_.front().request.speed / plan_->fps;
    const auto first = static_cast<double>(plan_->frames.first);
    const auto in_scene_order = [&](double frame) {
      return plan_->reverse ? static_cast<double>(plan_->length - 1) - frame : frame;
    };
    if (timeline.playing) {
      play();
      timeline.seek(in_scene_order(first + std::floor(position_)) * seconds_per_frame);
    } else {
      position_ =
          std::clamp(in_scene_order(std::round(timeline.target_time() / seconds_per_frame)) - first,
                     0.0, static_cast<double>(plan_->frames.count() - 1));
    }
  }
  timeline.simulate(kSeekingBudget);
}

/// The last picture stays until the next is ready. Returns where it lies.
PanelRect ExportView::show_picture(PanelRect area, Shown& shown,
                                   const std::shared_ptr<const Image>& image, Dimensions size) {
  if (image && image != shown.image) shown.texture.upload(*(shown.image = image));
  const float density = session_.context.window.density();
  const ImVec2 room = (area.high - area.low - ImVec2(2 * kMargin, 2 * kMargin)) * density;
  const ImVec2 pixels = to_imvec(size.width, size.height);
  float zoom = std::clamp(std::min(room.x / pixels.x, room.y / pixels.y), 1e-3F, kMaxZoom);
  if (zoom > 1) zoom = std::floor(zoom);
  const ImVec2 corner = ((area.low + area.high) * density - pixels * zoom) * 0.5F;
  const ImVec2 low = ImVec2(std::round(corner.x), std::round(corner.y)) * (1 / density);
  const ImVec2 high = low + pixels * (zoom / density);

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const Backdrop& backdrop = session_.context.backdrop;
  const Canvas canvas = session_.timeline->effect().canvas();
  if (backdrop.kind() == Backdrop::Kind::checks) {
    draw_checkerboard(low, high, 12);
  } else {
    draw.AddRectFilled(low, high, to_imgui(backdrop.color(canvas)));
  }
  if (backdrop.kind() == Backdrop::Kind::image) {
    const ImVec2 own = backdrop.image().size();
    const ImVec2 half = own * (std::max((high - low).x / own.x, (high - low).y / own.y) / 2);
    draw.PushClipRect(low, high, true);
    backdrop.image().show((low + high) * 0.5F - half, (low + high) * 0.5F + half);
    draw.PopClipRect();
  }
  if (shown.image) {
    shown.texture.set_sharp(shown.image->width == size.width);
    shown.texture.show(low, high);
  }
  draw.AddRect(low - ImVec2(1, 1), high + ImVec2(1, 1), kRaised);

  std::string note = format_fixed(100 * zoom, 0) + '%';
  if (zoom > 0.5F && shown.image && shown.image->width < size.width) note += ", reduced";
  if (error_.empty() && !(result_ && result_->finished)) {
    note += "   Rendering " + std::to_string(result_ ? result_->frames.size() : 0) + " of " +
            std::to_string(plan_->frames.count());
  }
  const ImVec2 tag = area.low + ImVec2(text_size(note, Font::small).x + 12, 18);
  draw.AddRectFilled(area.low, tag, with_alpha(kSunken, 0.85F), kRounding);
  draw_text(area.low, tag, note, kTextDim, 0.5F, Font::small);
  return {low, high};
}

void ExportView::show_frame(PanelRect area) {
  if (!plan_) return;
  const auto index = plan_->fps > 0 ? static_cast<std::size_t>(position_) : 0;
  const bool ready = result_ && index < result_->frames.size();
  const PanelRect rect =
      show_picture(area, frame_, ready ? result_->frames[index] : nullptr, plan_->size);
  if (!tasks_.front().request.sheet) return;
  const float zoom = (rect.high.x - rect.low.x) / static_cast<float>(plan_->size.width);
  draw_pivot(rect.low + ImVec2(plan_->origin.x, plan_->origin.y) * zoom);
}

void ExportView::show_animation(PanelRect area) {
  play();
  show_frame(area);
}

void ExportView::show_sheet(PanelRect area) {
  if (!result_ || !result_->sheet) return show_animation(area);
  const encode::SheetLayout& layout = *result_->layout;
  const PanelRect rect =
      show_picture(area, sheet_, result_->sheet, {layout.width(), layout.height()});
  const float zoom = (rect.high.x - rect.low.x) / static_cast<float>(layout.width());
  const ImVec2 cell = to_imvec(layout.cell.width, layout.cell.height) * zoom;
  if (std::min(cell.x, cell.y) < kMinCellForLines) return;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const ImU32 line = with_alpha(kBlue, 0.35F);
  for (int column = 1; column < layout.columns; ++column) {
    const float x = std::round(rect.low.x + cell.x * static_cast<float>(column));
    draw.AddLine({x, rect.low.y}, {x, rect.high.y}, line);
  }
  for (int row = 1; row < layout.rows; ++row) {
    const float y = std::round(rect.low.y + cell.y * static_cast<float>(row));
    draw.AddLine({rect.low.x, y}, {rect.high.x, y}, line);
  }
  draw_pivot(rect.low + pivot_in_cell(*plan_, layout) * zoom);
}

std::string ExportView::describe_frames() const {
  if (!plan_) return "";
  const std::string size = format_pixels(plan_->size.width, plan_->size.height);
  if (plan_->fps == 0) return "One picture of " + size;
  const std::size_t count = plan_->frames.count();
  std::string text = std::to_string(count) + (count == 1 ? " frame of " : " frames of ") + size +
                     " at " + format_significant(plan_->fps, 4) + " a second";
  if (count > edit::ExportPreview::kMaxFrames && !tasks_.front().request.sheet) {
    text += " (" + std::to_string(edit::ExportPreview::kMaxFrames) + " are shown)";
  }
  return text;
}

std::optional<encode::SheetLayout> ExportView::layout() const {
  return result_ ? result_->layout : plan_ ? plan_->layout : std::nullopt;
}

std::string ExportView::describe_sheet() const {
  const std::optional<encode::SheetLayout> layout = this->layout();
  if (!layout) return "";
  const ImVec2 pivot = pivot_in_cell(*plan_, *layout);
  std::string text = "Sheet of " + format_pixels(layout->width(), layout->height()) + ": " +
                     std::to_string(layout->columns) + " × " + std::to_string(layout->rows) +
                     " cells of " + format_pixels(layout->cell.width, layout->cell.height);
  if (!result_ || !result_->sheet) return text;
  return text + ", pivot at " + format_significant(pivot.x, 5) + ", " +
         format_significant(pivot.y, 5);
}

std::string ExportView::describe_size() const {
  if (!result_ || !result_->bytes) return error_.empty() ? "Measuring…" : "";
  std::string text = (result_->exact ? "" : "About ") + format_bytes(*result_->bytes);
  if (const auto limit = tasks_.front().request.max_size; limit && *result_->bytes > *limit) {
    text += ", to be cut to " + format_bytes(*limit);
  }
  return text;
}

void ExportView::show_panel(PanelRect area, const Export& entry) {
  begin_panel("exported", area.low, area.high, {0, 0},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground);
  update(entry);
  try {
    follow_timeline();
  } catch (const std::exception& error) {  // as when memory runs out
    session_.context.notify(error.what(), true);
  }
  const float strip = area.high.y - kStripHeight;
  show_frame({area.low, {area.high.x, strip}});
  draw_text(
      {area.low.x + kMargin, strip}, area.high,
      error_.empty() ? entry.file + ": " + describe_frames() + ". " + describe_size() : error_,
      error_.empty() ? kTextDim : kRed, 0.5F, Font::small);
  ImGui::End();
}

}  // namespace mote::editor
