// The fields and colliders that a game adds to a World. They act on the particles of all effects.
// The members have the meanings and limits of the keys of [[field]] and [[collider]] in a scene
// file.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "mote/types.hpp"

namespace mote {

struct WorldField {
  enum class Type : std::uint8_t { point, target, vortex, wind, turbulence };

  Type type = Type::point;
  Vec2 position{};
  /// For `point`, G times its mass, in px^3/s^2. For `wind`, in 1/s. For the rest, in px/s^2.
  float strength = 0;
  /// For `point`, its softening. For `vortex`, its radius. For `turbulence`, its scale.
  float size = 100;
  Vec2 velocity{};     ///< Of `wind`.
  float speed = 0.5F;  ///< Of `turbulence`.
  float kill_radius = 0;
  float range = std::numeric_limits<float>::infinity();
  std::uint32_t mask = 0xffffffff;
};

struct WorldCollider {
  enum class Shape { line, circle, rect, polygon, chain, tiles };

  Shape shape = Shape::line;
  Vec2 position{};  ///< Its centre.
  Vec2 size{};      ///< The vector along a line, or the width and height of a rect or of one tile.
  float radius = 0;
  float restitution = 1;
  float friction = 0;
  bool kill = false;
  float rotation = 0;
  bool one_way = false;
  std::uint32_t mask = 0xffffffff;

  // The world copies these.
  /// Of a polygon or a chain, relative to `position`. Up to 1024.
  std::span<const Vec2> points{};
  /// Row by row from the top. Any but 0 is solid. Up to 2^24 in all, and 16,384 a side.
  std::span<const std::uint8_t> tiles{};
  std::size_t columns = 0;  ///< Tiles in each row.
};

}  // namespace mote
