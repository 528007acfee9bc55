#include "editor/point_gizmos.hpp"

#include <algorithm>
#include <cmath>

#include "compile/path_table.hpp"
#include "edit/values.hpp"

namespace mote::editor {
namespace {

constexpr std::size_t kMaxPoints = 200;
constexpr float kMinSpan = 36;  // in points; a shorter span has no room for a gizmo in its middle

Pair snapped_point(const LocalFrame& frame, ImVec2 to) {
  const Pair point = frame.from_screen(to);
  return {snapped(point.x, 10), snapped(point.y, 10)};
}

void add_midpoints(std::vector<Gizmo>& gizmos, const Path& entry, const Path& key,
                   const LocalFrame& frame, const Points& points, LineStyle style) {
  const std::size_t spans = points.size() - (style.closed ? 0 : 1);
  const Points curve = style.smooth ? smooth_line(points) : Points{};
  for (std::size_t i = 0; i < spans; ++i) {
    const ImVec2 from = frame.to_screen(points[i]);
    const ImVec2 next = frame.to_screen(points[(i + 1) % points.size()]);
    if (length(next - from) < kMinSpan) continue;
    const auto drag = [=](edit::HandleWriter& writer, ImVec2 to) {
      const Pair point = snapped_point(frame, to);
      if (writer.point_count(key) == points.size()) return writer.insert_point(key, i + 1, point);
      Points moved = points;
      moved.insert(moved.begin() + static_cast<std::ptrdiff_t>(i + 1), point);
      writer.set(key, edit::to_value(moved));
    };
    gizmos.push_back(
        {.entry = entry,
         .at = style.smooth ? frame.to_screen(curve[(curve.size() - 1) * (2 * i + 1) / (2 * spans)])
                            : (from + next) * 0.5F,
         .icon = Gizmo::Icon::midpoint,
         .help = "Drag to add a point",
         .drag = drag});
  }
}

}  // namespace

Points smooth_line(const Points& points) {
  Points line;
  for (const compile::PathNode& node : compile::compile_path(points, true).nodes) {
    line.push_back({node.point.x, node.point.y});
  }
  return line;
}

Pair position_on_path(const MotionPath& path, double time) {
  double since = time - path.delay;
  if (since > 0) since = std::fmod(since, path.repeat);
  return compile::point_along(compile::compile_path(path.points, path.smooth).nodes, path.smooth,
                              eased(path.ease, since / path.duration))
      .position;
}

double start_heading(const MotionPath& path) {
  return 360.0 * compile::compile_path(path.points, path.smooth).nodes.front().turn;
}

void add_point_gizmos(std::vector<Gizmo>& gizmos, const Path& entry, const Path& key,
                      const LocalFrame& frame, const Points& points, LineStyle style) {
  if (points.size() <= kMaxPoints) add_midpoints(gizmos, entry, key, frame, points, style);
  for (std::size_t i = 0; i < std::min(points.size(), kMaxPoints); ++i) {
    const auto drag = [=](edit::HandleWriter& writer, ImVec2 to) {
      Points moved = points;
      moved[i] = snapped_point(frame, to);
      writer.set(key, edit::to_value(moved));
    };
    gizmos.push_back({.entry = entry,
                      .at = frame.to_screen(points[i]),
                      .help = "Point. Right-click to remove it.",
                      .drag = drag,
                      .remove = [=](edit::HandleWriter& writer) { writer.remove_point(key, i); }});
  }
}

}  // namespace mote::editor
