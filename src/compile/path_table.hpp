// A path as a table by arc length, for an emitter's motion and for `path` shapes.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "compile/values.hpp"

namespace mote::compile {

/// Kernels gather its members, so they are all floats.
struct PathNode {
  float distance = 0;  ///< From the first node.
  Vec2 point{};
  /// The direction of travel, in turns, with no jump of a whole turn. On a smooth path it is the
  /// tangent's, and otherwise that of the line to the next node.
  float turn = 0;
};

struct PathTable {
  std::vector<PathNode> nodes{};
  bool smooth = false;
  /// If its points are driven, each instance has nodes of its own, from this index on.
  std::optional<std::size_t> live_offset{};
};

/// There must be two points or more.
PathTable compile_path(const Points& points, bool smooth);

/// Fills the nodes of a table again, from as many points as it was compiled for.
void trace_path(const Points& points, bool smooth, std::span<PathNode> nodes);

struct PathPoint {
  Pair position;
  Pair direction;  ///< A unit vector, or zero if the path has no length.
  double turn;
};

/// The point at this share of the length. Beyond its ends, a path goes straight on.
PathPoint point_along(std::span<const PathNode> nodes, bool smooth, double share);

}  // namespace mote::compile
