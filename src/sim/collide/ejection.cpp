#include "sim/collide/ejection.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace mote::sim {
namespace {

using compile::Aabb;
using compile::ColliderGeometry;
using compile::ColliderParams;

// Shared by all rays, so a particle comes out of about 60 tiles of solid ground.
constexpr int kMaxProbes = 256;

constexpr float kOutside = -1;
constexpr float kEndlessRun = 1e30F;

float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
Vec2 minus(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
Vec2 along(Vec2 from, Vec2 direction, float distance) {
  return {from.x + direction.x * distance, from.y + direction.y * distance};
}

Vec2 unrotated(const ColliderParams& collider, Vec2 v) {
  return {dot(v, collider.axis), v.y * collider.axis.x - v.x * collider.axis.y};
}

/// How far a ray runs before it leaves a convex shape, which is given side by side.
class ConvexRun {
 public:
  /// `depth` is how far the ray's start is within the side, and `approach` how fast it nears it.
  void add_side(float depth, float approach) {
    if (depth < 0) {
      length = kOutside;
    } else if (approach > 1e-9F) {
      length = std::min(length, depth / approach);
    }
  }

  float length = kEndlessRun;
};

float run_in_box(Vec2 half, Vec2 point, Vec2 direction) {
  ConvexRun run;
  for (const float sign : {1.F, -1.F}) {
    run.add_side(half.x - sign * point.x, sign * direction.x);
    run.add_side(half.y - sign * point.y, sign * direction.y);
  }
  return run.length;
}

float run_in_geometry(const ColliderGeometry& geometry, Vec2 point, Vec2 direction) {
  if (geometry.has_tiles()) {
    const Vec2 size = geometry.tile_size;
    const Vec2 offset = minus(point, geometry.bounds.low);
    const Vec2 cell{std::floor(offset.x / size.x), std::floor(offset.y / size.y)};
    const auto columns = static_cast<float>(geometry.tiles.columns());
    if (cell.x < 0 || cell.y < 0 || cell.x >= columns ||
        cell.y >= static_cast<float>(geometry.tiles.rows()) ||
        !geometry.tiles.is_solid(static_cast<std::size_t>(cell.y * columns + cell.x))) {
      return kOutside;
    }
    const Vec2 center{(cell.x + 0.5F) * size.x, (cell.y + 0.5F) * size.y};
    return std::max(run_in_box({size.x / 2, size.y / 2}, minus(offset, center), direction), 0.F);
  }
  float longest = kOutside;
  geometry.parts.any_of({point, point}, [&](std::size_t part) {
    if (part < geometry.edges.size()) return false;
    const ColliderGeometry::Triangle& corners = geometry.triangles[part - geometry.edges.size()];
    ConvexRun run;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec2 side = minus(corners[(i + 1) % 3], corners[i]);
      const Vec2 outward{side.y, -side.x};
      run.add_side(dot(minus(corners[i], point), outward), dot(direction, outward));
    }
    longest = std::max(longest, run.length);
    return false;
  });
  return longest;
}

/// How far the ray runs within one convex part of the collider. kOutside if it starts in none.
float run_in(const ColliderParams& collider, Vec2 point, Vec2 direction) {
  if (collider.is_one_way()) return kOutside;
  point = unrotated(collider, minus(point, collider.center));
  direction = unrotated(collider, direction);
  if (collider.half_plane) return point.x < 0 ? kEndlessRun : kOutside;
  if (collider.geometry != nullptr) return run_in_geometry(*collider.geometry, point, direction);
  if (collider.half_size.y > 0) return run_in_box(collider.half_size, point, direction);
  const float depth = collider.radius * collider.radius - dot(point, point);
  const float ahead = dot(point, direction);
  return depth > 0 ? std::sqrt(ahead * ahead + depth) - ahead : kOutside;
}

/// The normal of the nearest surface, in the collider's own space.
Vec2 nearest_normal(const ColliderParams& collider, Vec2 point) {
  if (collider.geometry == nullptr) {
    if (const float length = std::sqrt(dot(point, point)); collider.radius > 0 && length > 1e-6F) {
      return {point.x / length, point.y / length};
    }
    const bool sideways =
        std::abs(point.x) - collider.half_size.x > std::abs(point.y) - collider.half_size.y;
    return sideways ? Vec2{std::copysign(1.F, point.x), 0} : Vec2{0, std::copysign(1.F, point.y)};
  }
  Vec2 normal{0, -1};
  float nearest = kEndlessRun;
  for (const ColliderGeometry::Edge& edge : collider.geometry->edges) {
    const Vec2 offset = minus(point, edge.center);
    const Vec2 miss =
        along(offset, edge.axis,
              -std::clamp(dot(offset, edge.axis), -edge.half_length, edge.half_length));
    if (dot(miss, miss) >= nearest) continue;
    nearest = dot(miss, miss);
    normal = {edge.axis.y, -edge.axis.x};
  }
  return normal;
}

}  // namespace

Ejection find_ejection(const compile::ColliderView& list, std::uint32_t mask,
                       const ColliderParams& inside, Vec2 point, float radius) {
  struct Ray {
    Vec2 direction;
    float length = 0;
    float gap = 0;  ///< From its end to the next point that is probed.
  };
  const Vec2 axis = inside.axis;
  const Vec2 nearest = nearest_normal(inside, unrotated(inside, minus(point, inside.center)));
  std::array rays{Ray{{axis.y, -axis.x}}, Ray{{-axis.x, -axis.y}}, Ray{axis},
                  Ray{{-axis.y, axis.x}}, Ray{inside.rotated(nearest)}};
  if (nearest.x == 0 || nearest.y == 0) rays.back().length = kEndlessRun;  // it repeats another
  radius = std::max(radius, inside.skin);

  for (int probes = 0; probes < kMaxProbes; ++probes) {
    Ray& ray = *std::min_element(rays.begin(), rays.end(),
                                 [](const Ray& a, const Ray& b) { return a.length < b.length; });
    if (ray.length >= kEndlessRun) break;
    const Vec2 probe = along(point, ray.direction, ray.length + ray.gap);
    float run = kOutside;
    list.any_of(Aabb{probe, probe}, mask, [&](const ColliderParams& collider) {
      run = std::max(run, run_in(collider, probe, ray.direction));
      return false;
    });
    if (run < 0 && ray.gap > 0) return {probe, ray.direction};
    ray.length += ray.gap + std::max(run, 0.F);
    ray.gap = radius;
  }
  return {point, {}};
}

}  // namespace mote::sim
