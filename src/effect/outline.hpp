// The geometry of colliders as it is written: the points of polygons and chains, and rows of tiles.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "effect/effect_data.hpp"

namespace mote {

/// Twice the signed area of a triangle. It is positive if the corners run clockwise on the screen.
inline double turn_of(Vec2 a, Vec2 b, Vec2 c) {
  return (double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x);
}

std::vector<Vec2> to_floats(const Points& points);

/// Leaves out each point that repeats the one before it. A closed outline may end on its start.
std::vector<Vec2> without_repeats(std::span<const Vec2> points, bool closed);

/// Reverses a polygon whose corners run anticlockwise on the screen. Returns twice its area.
double make_clockwise(std::vector<Vec2>& corners);

/// Divides a clockwise polygon into triangles, of which some may have no area.
std::vector<std::array<Vec2, 3>> triangulate(std::vector<Vec2> corners);

/// Why these points make no polygon or chain, or null if they do.
const char* outline_error(std::span<const Vec2> points, bool closed);

/// Whether each tile of a row is solid. A character of several bytes is one tile.
std::vector<bool> solid_tiles(const TileRow& row);

/// The length of the longest row.
std::size_t column_count(const TileRows& rows);

}  // namespace mote
