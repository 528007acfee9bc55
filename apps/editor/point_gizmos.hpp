// The gizmos of a list of points: an emitter's path, a polygon or a chain.
#pragma once

#include <vector>

#include "editor/gizmos.hpp"

namespace mote::editor {

struct LineStyle {
  bool closed = false;
  bool smooth = false;
};

/// The curve that the simulation follows through two or more points, as short chords.
Points smooth_line(const Points& points);

/// Where a path has carried its emitter to at this time.
Pair position_on_path(const MotionPath& path, double time);

/// The direction in which a path sets out, in degrees.
double start_heading(const MotionPath& path);

/// Adds a gizmo for each point, and one between each pair that inserts a point when it is dragged.
void add_point_gizmos(std::vector<Gizmo>& gizmos, const Path& entry, const Path& key,
                      const LocalFrame& frame, const Points& points, LineStyle style);

}  // namespace mote::editor
