// The fields and colliders that a game adds to a World. They act on the particles of all effects.
// The members have the meanings and limits of the keys of [[field]] and [[collider]] in a scene
// file.
#pragma once

#include <cstdint>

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
};

struct WorldCollider {
  enum class Shape { line, circle, rect };

  Shape shape = Shape::line;
  Vec2 position{};  ///< Its centre.
  Vec2 size{};      ///< The vector along a line, or a rectangle's width and height.
  float radius = 0;
  float restitution = 1;
  float friction = 0;
  bool kill = false;
};

}  // namespace mote
