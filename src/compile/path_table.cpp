#include "compile/path_table.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"

namespace mote::compile {
namespace {

// A bend of 90 degrees over 200 px then strays by less than 0.05 px from the curve.
constexpr std::size_t kChordsPerSpan = 32;

Pair difference(Pair to, Pair from) { return {to.x - from.x, to.y - from.y}; }
double length_of(Pair v) { return std::sqrt(v.x * v.x + v.y * v.y); }
Pair to_pair(Vec2 v) { return {v.x, v.y}; }

/// The spline's tangent at one end of the span `own`, whose neighbour at that end is `other`. It is
/// the centripetal Catmull-Rom spline, which has no cusps or loops within a span (Yuksel, Schaefer
/// and Keyser, "Parameterization and applications of Catmull-Rom curves", 2011).
Pair end_tangent(Pair own, Pair other) {
  const double own_time = std::sqrt(length_of(own));
  const double other_time = std::sqrt(length_of(other));
  if (other_time < 1e-6) return own;
  const double own_weight = other_time / (own_time + other_time);
  const double other_weight = own_time * own_time / (other_time * (own_time + other_time));
  return {own.x * own_weight + other.x * other_weight, own.y * own_weight + other.y * other_weight};
}

class NodeWriter {
 public:
  explicit NodeWriter(std::span<PathNode> nodes) : nodes_(nodes) {}

  /// Where there is no direction, a node takes that of the one before, or else of the first.
  void add(Pair point, Pair direction) {
    distance_ += count_ > 0 ? length_of(difference(point, last_)) : 0;
    last_ = point;
    if (length_of(direction) > 1e-9) {
      const double turn = portable_atan2(direction.y, direction.x) / (2 * std::numbers::pi);
      turn_ = turn - std::floor(turn - turn_ + 0.5);
      for (std::size_t i = 0; !has_turn_ && i < count_; ++i) nodes_[i].turn = narrow(turn_);
      has_turn_ = true;
    }
    nodes_[count_++] = {narrow(distance_), narrow(point), narrow(turn_)};
  }

 private:
  std::span<PathNode> nodes_;
  std::size_t count_ = 0;
  Pair last_;
  double distance_ = 0;
  double turn_ = 0;
  bool has_turn_ = false;
};

}  // namespace

PathTable compile_path(const Points& points, bool smooth) {
  PathTable table{std::vector<PathNode>((points.size() - 1) * (smooth ? kChordsPerSpan : 1) + 1),
                  smooth};
  trace_path(points, smooth, table.nodes);
  return table;
}

void trace_path(const Points& points, bool smooth, std::span<PathNode> nodes) {
  const std::size_t spans = points.size() - 1;
  const auto span = [&](std::size_t i) { return difference(points[i + 1], points[i]); };
  NodeWriter writer(nodes);
  if (!smooth) {
    for (std::size_t i = 0; i <= spans; ++i) writer.add(points[i], i < spans ? span(i) : Pair{});
    return;
  }
  const bool closed = spans > 2 && length_of(difference(points[0], points[spans])) == 0;
  for (std::size_t i = 0; i < spans; ++i) {
    const Pair own = span(i);
    const Pair start = end_tangent(own, i > 0 || closed ? span((i + spans - 1) % spans) : Pair{});
    const Pair end = end_tangent(own, i + 1 < spans || closed ? span((i + 1) % spans) : Pair{});
    const auto sum = [&](double of_own, double of_start, double of_end) {
      return Pair{own.x * of_own + start.x * of_start + end.x * of_end,
                  own.y * of_own + start.y * of_start + end.y * of_end};
    };
    for (std::size_t k = 0; k < kChordsPerSpan; ++k) {  // in Hermite's form
      const double u = static_cast<double>(k) / kChordsPerSpan;
      const Pair offset = sum(u * u * (3 - 2 * u), u * (1 - u) * (1 - u), u * u * (u - 1));
      writer.add({points[i].x + offset.x, points[i].y + offset.y},
                 sum(6 * u * (1 - u), (1 - u) * (1 - 3 * u), u * (3 * u - 2)));
    }
    if (i + 1 == spans) writer.add(points[spans], end);
  }
}

PathPoint point_along(std::span<const PathNode> nodes, bool smooth, double share) {
  const double total = nodes.back().distance;
  const double distance = share * total;
  // Repeated points make segments of no length, which this passes over.
  const auto next =
      std::partition_point(nodes.begin() + 1, nodes.end() - 1, [&](const PathNode& node) {
        return node.distance <= std::max(distance, 0.0) && node.distance < total;
      });
  const PathNode& from = next[-1];
  const Pair chord = difference(to_pair(next->point), to_pair(from.point));
  const double length = double{next->distance} - from.distance;
  if (length <= 0) return {to_pair(from.point), {}, from.turn};
  const double u = (distance - from.distance) / length;
  return {{from.point.x + chord.x * u, from.point.y + chord.y * u},
          {chord.x / length, chord.y / length},
          from.turn + (smooth ? (double{next->turn} - from.turn) * std::clamp(u, 0.0, 1.0) : 0)};
}

}  // namespace mote::compile
