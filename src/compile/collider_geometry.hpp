// The parts of a polygon, a chain or a tile map, relative to the collider's position and rotation.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "compile/aabb_tree.hpp"
#include "compile/tile_map.hpp"
#include "effect/effect_data.hpp"

namespace mote::compile {

struct ColliderGeometry {
  /// A polygon's edges run clockwise on the screen, so (axis.y, -axis.x) points out of it.
  struct Edge {
    Vec2 center;
    Vec2 axis;
    float half_length;
  };
  /// Particles collide with the edges. The triangles, also clockwise, tell which are inside.
  using Triangle = std::array<Vec2, 3>;

  /// A polygon or a chain, for which outline_error() is null. A one-way polygon is hollow, and has
  /// only the edges that face up.
  ColliderGeometry(std::span<const Vec2> outline, bool closed, bool one_way);

  ColliderGeometry(TileMap map, Vec2 size_of_tile);

  [[nodiscard]] bool has_tiles() const { return tiles.columns() > 0; }

  Aabb bounds;
  std::vector<Vec2> points;  ///< As they were given.
  std::vector<Edge> edges;
  std::vector<Triangle> triangles;
  AabbTree parts;  ///< The edges, and then the triangles.
  TileMap tiles;
  Vec2 tile_size;
};

}  // namespace mote::compile
