#include "compile/collider_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compile/values.hpp"
#include "effect/outline.hpp"

namespace mote::compile {
namespace {

using Triangle = ColliderGeometry::Triangle;

void make_clockwise(std::vector<Vec2>& corners) {
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    area += turn_of(corners[0], corners[i - 1], corners[i]);
  }
  if (area < 0) std::reverse(corners.begin(), corners.end());
}

/// Ear clipping: cuts off a convex corner whose triangle holds no other corner, again and again.
std::vector<Triangle> triangulate(std::vector<Vec2> corners) {
  std::vector<Triangle> triangles;
  for (std::size_t i = 0, tried = 0; corners.size() > 2;) {
    const std::size_t n = corners.size();
    const auto corner = [&](std::size_t k) { return corners[(i + k) % n]; };
    const Triangle ear{corner(0), corner(1), corner(2)};
    const double area = turn_of(ear[0], ear[1], ear[2]);
    bool is_ear = area >= 0;
    for (std::size_t k = 3; k < n && is_ear && area > 0; ++k) {
      is_ear = turn_of(ear[0], ear[1], corner(k)) < 0 || turn_of(ear[1], ear[2], corner(k)) < 0 ||
               turn_of(ear[2], ear[0], corner(k)) < 0;
    }
    i = (i + 1) % n;
    if (!is_ear && ++tried <= n) continue;  // only rounding could leave a polygon with no ear
    if (area > 0) triangles.push_back(ear);
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
    tried = 0;
  }
  return triangles;
}

Aabb bounds_of(std::span<const Vec2> points) {
  Aabb box;
  for (const Vec2 point : points) box.add(point);
  return box;
}

}  // namespace

ColliderGeometry::ColliderGeometry(std::span<const Vec2> outline, bool closed, bool one_way)
    : bounds(bounds_of(outline)), points(outline.begin(), outline.end()) {
  std::vector<Vec2> corners = without_repeats(outline, closed);
  if (closed) make_clockwise(corners);
  for (std::size_t i = 0; i + (closed ? 0 : 1) < corners.size(); ++i) {
    const Vec2 ends[] = {corners[i], corners[(i + 1) % corners.size()]};
    const Pair along{double{ends[1].x} - ends[0].x, double{ends[1].y} - ends[0].y};
    if (closed && one_way && along.x <= 0) continue;
    const double length = std::sqrt(along.x * along.x + along.y * along.y);
    parts.add(bounds_of(ends), edges.size());
    edges.push_back({narrow(Pair{ends[0].x + along.x / 2, ends[0].y + along.y / 2}),
                     narrow(Pair{along.x / length, along.y / length}), narrow(length / 2)});
  }
  if (closed && !one_way) triangles = triangulate(std::move(corners));
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    parts.add(bounds_of(triangles[i]), edges.size() + i);
  }
  parts.build();
}

ColliderGeometry::ColliderGeometry(TileMap map, Vec2 size_of_tile)
    : bounds(Aabb::around({}, {size_of_tile.x * static_cast<float>(map.columns()) / 2,
                               size_of_tile.y * static_cast<float>(map.rows()) / 2})),
      tiles(std::move(map)),
      tile_size(size_of_tile) {}

}  // namespace mote::compile
