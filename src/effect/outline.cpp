#include "effect/outline.hpp"

#include <algorithm>
#include <cmath>

namespace mote {
namespace {

bool are_equal(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

bool lies_on(Vec2 point, Vec2 a, Vec2 b) {
  return turn_of(a, b, point) == 0 && (point.x - a.x) * (point.x - b.x) <= 0 &&
         (point.y - a.y) * (point.y - b.y) <= 0;
}

/// Whether the bounding boxes of two edges are disjoint, as most are.
bool are_apart(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return std::max(a.x, b.x) < std::min(c.x, d.x) || std::min(a.x, b.x) > std::max(c.x, d.x) ||
         std::max(a.y, b.y) < std::min(c.y, d.y) || std::min(a.y, b.y) > std::max(c.y, d.y);
}

bool edges_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  return turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
}

/// Whether the corner at `index` can be cut off a polygon whose corners run clockwise.
bool is_ear(const std::vector<Vec2>& corners, std::size_t index) {
  const std::size_t count = corners.size();
  const Vec2 a = corners[(index + count - 1) % count];
  const Vec2 b = corners[index];
  const Vec2 c = corners[(index + 1) % count];
  if (turn_of(a, b, c) < 0) return false;
  for (std::size_t i = 2; i + 1 < count; ++i) {
    const Vec2 p = corners[(index + i) % count];
    if (turn_of(a, b, p) > 0 && turn_of(b, c, p) > 0 && turn_of(c, a, p) >= 0) return false;
  }
  return true;
}

}  // namespace

std::vector<Vec2> to_floats(const Points& points) {
  std::vector<Vec2> floats;
  for (const Pair p : points) floats.push_back({static_cast<float>(p.x), static_cast<float>(p.y)});
  return floats;
}

std::vector<Vec2> without_repeats(std::span<const Vec2> points, bool closed) {
  std::vector<Vec2> kept;
  for (const Vec2 point : points) {
    if (kept.empty() || !are_equal(kept.back(), point)) kept.push_back(point);
  }
  if (closed && kept.size() > 1 && are_equal(kept.front(), kept.back())) kept.pop_back();
  return kept;
}

double make_clockwise(std::vector<Vec2>& corners) {
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) {
    area += turn_of(corners[0], corners[i - 1], corners[i]);
  }
  if (area < 0) std::reverse(corners.begin(), corners.end());
  return std::abs(area);
}

// Ear clipping: cuts off a convex corner whose triangle holds no other corner, again and again.
std::vector<std::array<Vec2, 3>> triangulate(std::vector<Vec2> corners) {
  std::vector<std::array<Vec2, 3>> triangles;
  for (std::size_t i = 0, tries = 0; corners.size() >= 3; i = (i + 1) % corners.size()) {
    const std::size_t count = corners.size();
    if (!is_ear(corners, i) && ++tries <= count) continue;  // rounding may leave no ear
    triangles.push_back({corners[(i + count - 1) % count], corners[i], corners[(i + 1) % count]});
    corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(i));
    tries = 0;
  }
  return triangles;
}

const char* outline_error(std::span<const Vec2> points, bool closed) {
  const std::vector<Vec2> p = without_repeats(points, closed);
  const std::size_t n = p.size();
  if (!closed) return n < 2 ? "a chain needs at least 2 different points" : nullptr;
  if (n < 3) return "a polygon needs at least 3 different points";
  for (std::size_t i = 0; i < n; ++i) {
    const std::size_t next = (i + 1) % n;
    for (std::size_t k = n - 1, after = 0; after < n; k = after++) {
      if (k == i || k == next || are_apart(p[i], p[next], p[k], p[after])) continue;
      if (lies_on(p[k], p[i], p[next]) || edges_cross(p[i], p[next], p[k], p[after])) {
        return "a polygon must not cross or touch itself";
      }
    }
  }
  return nullptr;
}

std::vector<bool> solid_tiles(const TileRow& row) {
  std::vector<bool> tiles;
  for (const char byte : row.cells) {
    if ((byte & 0xc0) != 0x80) tiles.push_back(byte == '#');
  }
  return tiles;
}

std::size_t column_count(const TileRows& rows) {
  std::size_t columns = 0;
  for (const TileRow& row : rows) columns = std::max(columns, solid_tiles(row).size());
  return columns;
}

}  // namespace mote
