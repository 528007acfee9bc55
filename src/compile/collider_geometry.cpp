#include "compile/collider_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compile/values.hpp"
#include "effect/outline.hpp"

namespace mote::compile {
namespace {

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
  std::erase_if(triangles, [](const Triangle& t) { return turn_of(t[0], t[1], t[2]) <= 0; });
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
