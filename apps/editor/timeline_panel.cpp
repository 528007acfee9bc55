// The transport, the ruler, the tracks and the plots.
#include <algorithm>
#include <cmath>

#include "editor/session.hpp"
#include "editor/tracks.hpp"

namespace mote::editor {
namespace {

constexpr float kHeightWithoutTracks = 143;
constexpr float kPlotHeight = 58;
constexpr float kTracksShare = 0.25F;  // of the window, at most
constexpr double kSpeeds[] = {0.1, 0.25, 0.5, 1, 2, 4};

struct Series {
  const char* name;
  double edit::Sample::*measure;
  ImU32 color;
};

constexpr Series kSeries[] = {{"Particles", &edit::Sample::alive, kBlue},
                              {"Step time", &edit::Sample::step_ms, kViolet},
                              {"Dropped", &edit::Sample::dropped, kRed},
                              {"Energy", &edit::Sample::energy, kGreen}};

/// The canvas's duration, doubled until it includes the target time.
double visible_duration(const edit::Timeline& timeline) {
  double span = timeline.effect().canvas().duration;
  while (span < timeline.target_time() - 1e-9) span *= 2;
  return span;
}

std::string format_reading(const Series& series, double value) {
  if (series.measure == &edit::Sample::step_ms)
    return format_fixed(value, value < 0.1 ? 3 : 2) + " ms";
  if (series.measure == &edit::Sample::energy) return format_significant(value, 6);
  std::string count = format_fixed(value, 0);
  for (std::size_t end = count.size(); end > 3; end -= 3) count.insert(end - 3, ",");
  return count;
}

void show_transport(edit::Timeline& timeline) {
  if (button("start", "▮◀", Style::quiet, 32)) timeline.seek(0);
  tooltip("Back to the start (Home)");
  ImGui::SameLine();
  if (icon_button("◁", "One step back (←)")) timeline.step_back();
  ImGui::SameLine();
  if (button("play", timeline.playing ? "❚❚" : "▶", Style::primary, 44))
    timeline.playing = !timeline.playing;
  tooltip("Play or pause (Space)");
  ImGui::SameLine();
  if (icon_button("▷", "One step on (→)")) timeline.step_forward();
  ImGui::SameLine(0, 12);
  if (button("loop", "↻ Loop", timeline.looping ? Style::chosen : Style::quiet)) {
    timeline.looping = !timeline.looping;
  }
  tooltip("Start again at the end (L). The tools that play let time run on.");
  ImGui::SameLine();
  if (begin_dropdown("speed", format_significant(timeline.speed) + "×", 72)) {
    int id = 0;
    for (const double speed : kSpeeds) {
      if (list_item(id++, format_significant(speed) + "×", speed == timeline.speed))
        timeline.speed = speed;
    }
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 14);
  const float clock = ImGui::GetCursorPosX();
  const float available = ImGui::GetContentRegionAvail().x - (timeline.diverged() ? 88.0F : 0.0F);
  label(available > 50 ? format_fixed(timeline.time(), 2) + " s" : "");
  ImGui::SameLine(clock + 66);
  label(available > 140 ? "step " + std::to_string(timeline.world().steps()) : "", kTextDim,
        Font::small);

  if (!timeline.diverged()) return;
  align_right(84);
  if (button("replay", "● Replay", Style::chosen, 84)) timeline.seek(timeline.target_time());
  tooltip(
      "You have disturbed these particles. Click to see what the file alone gives at this time.");
}

/// Returns the scale that the tracks share.
TimeAxis show_ruler(edit::Timeline& timeline) {
  static double held_span = 0;  // the scale is frozen during a drag
  static bool was_playing = false;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + kTrackLabelWidth);
  ImGui::InvisibleButton("ruler", {std::max(40.0F, ImGui::GetContentRegionAvail().x), 28});
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float left = low.x + 6;
  const float width = high.x - left - 16;  // the tracks may have a scroll bar
  if (ImGui::IsItemActivated()) {
    held_span = visible_duration(timeline);
    was_playing = std::exchange(timeline.playing, false);
  }
  if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
    timeline.seek(held_span * std::clamp((ImGui::GetMousePos().x - left) / width, 0.0F, 1.0F));
  }
  if (ImGui::IsItemDeactivated()) timeline.playing = was_playing;

  const double span = ImGui::IsItemActive() ? held_span : visible_duration(timeline);
  const TimeAxis axis{left, width, 0, span};
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, kSunken, kRounding);
  draw.AddRectFilled(low, {axis.to_x(timeline.time()), high.y}, with_alpha(kAccent, 0.12F),
                     kRounding, ImDrawFlags_RoundCornersLeft);

  const double least = span * 64 / std::max(width, 64.0F);
  double major = std::pow(10, std::floor(std::log10(least)));
  major *= least <= major ? 1 : least <= 2 * major ? 2 : least <= 5 * major ? 5 : 10;
  for (int i = 0; i * major / 5 <= span * (1 + 1e-9); ++i) {
    const double time = i * major / 5;
    const float x = axis.to_x(time);
    draw.AddLine({x, high.y - (i % 5 == 0 ? 10.0F : 5.0F)}, {x, high.y},
                 i % 5 == 0 ? kTextDim : kRaised);
    if (i % 5 == 0 && x + 36 < high.x) {
      draw_text({x + 4, low.y + 2}, {high.x, low.y + 18}, format_significant(time, 6) + " s",
                kTextDim, 0, Font::small);
    }
  }
  const float x = axis.to_x(timeline.target_time());
  draw.AddRectFilled({x - 1, low.y}, {x + 1, high.y}, kAccent);
  draw.AddTriangleFilled({x - 6, low.y}, {x + 6, low.y}, {x, low.y + 7}, kAccent);
  return axis;
}

void show_plot(const edit::Timeline& timeline, const Series& series, ImVec2 size) {
  ImGui::Dummy(size);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  draw.AddRectFilled(low, high, kSunken, kRounding);

  // One sample for each column: the first that was measured.
  const std::vector<edit::Sample>& samples = timeline.samples();
  const double ticks = visible_duration(timeline) * edit::kTicksPerSecond;
  const float width = size.x - 12;
  std::vector<std::pair<float, double>> points;
  for (float x = 0; x <= width; ++x) {
    const auto end =
        std::min(samples.size(), static_cast<std::size_t>(std::ceil(ticks * (x + 1) / width)));
    for (auto i = static_cast<std::size_t>(std::ceil(ticks * x / width)); i < end; ++i) {
      if (std::isnan(samples[i].*series.measure)) continue;
      points.emplace_back(x, samples[i].*series.measure);
      break;
    }
  }
  double now = NAN;
  auto tick = std::min(samples.size(),
                       static_cast<std::size_t>(timeline.time() * edit::kTicksPerSecond + 1.001));
  for (int back = 0; std::isnan(now) && tick > 0 && back <= 60; ++back)
    now = samples[--tick].*series.measure;

  const bool idle = series.measure == &edit::Sample::dropped && !(now > 0);
  const ImU32 color = idle ? kTextDim : series.color;
  const ImVec2 line{high.x - 7, low.y + 22};
  draw_text(low + ImVec2(7, 2), line, series.name, kTextDim, 0, Font::small);
  if (!std::isnan(now))
    draw_text(low + ImVec2(7, 2), line, format_reading(series, now), color, 1, Font::small);
  if (points.empty()) return;

  // Energy is plotted around its own value, over a range of at least 1% of that.
  double least = series.measure == &edit::Sample::energy ? points[0].second : 0;
  double most = least;
  for (const auto& point : points) {
    least = std::min(least, point.second);
    most = std::max(most, point.second);
  }
  if (series.measure == &edit::Sample::energy) {
    const double margin = std::max(0.0, std::abs(most) / 100 - (most - least)) / 2;
    least -= margin;
    most += margin;
  }
  const float floor = high.y - 6;
  const auto position = [&](std::size_t i) {
    const double fraction = most > least ? (points[i].second - least) / (most - least) : 0;
    return ImVec2(low.x + 6 + points[i].first,
                  floor - (floor - line.y - 2) * static_cast<float>(fraction));
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    draw.AddLine(position(i - 1), position(i), with_alpha(color, idle ? 0.4F : 1), 1.5F);
  }
  const float x =
      low.x + 6 + width * static_cast<float>(timeline.time() * edit::kTicksPerSecond / ticks);
  draw.AddLine({x, line.y}, {x, floor + 2}, with_alpha(kAccent, 0.5F));
}

}  // namespace

float timeline_panel_height(const Session& session, float window_height) {
  if (!session.timeline) return kHeightWithoutTracks;
  return kHeightWithoutTracks +
         std::min(tracks_height(session), std::floor(kTracksShare * window_height));
}

void show_timeline_panel(Session& session, PanelRect area) {
  begin_panel("timeline", area.low, area.high, {10, 8});
  if (session.timeline) {
    edit::Timeline& timeline = *session.timeline;
    show_transport(timeline);
    ImGui::Dummy({0, 0});
    const TimeAxis axis = show_ruler(timeline);
    show_tracks(session, axis, ImGui::GetContentRegionAvail().y - kPlotHeight - kGap);
    const std::size_t count = std::isnan(timeline.samples()[0].energy) ? 3 : 4;
    const ImVec2 available = ImGui::GetContentRegionAvail();
    const float width = (available.x + 8) / static_cast<float>(count) - 8;
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0) ImGui::SameLine(0, 8);
      show_plot(timeline, kSeries[i], {std::floor(width), available.y});
    }
  }
  ImGui::End();
}

}  // namespace mote::editor
