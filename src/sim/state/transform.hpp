// The transform of an instance, and the change from one transform to another.
#pragma once

#include <array>
#include <cmath>

#include "base/portable_math.hpp"
#include "compile/values.hpp"
#include "mote/types.hpp"

namespace mote::sim {

/// From effect space to world space: mirror, scale, rotate, then translate.
struct Transform2D {
  Vec2 origin{};
  Vec2 axis{1, 0};  ///< The cosine and sine of `turns`.
  float scale = 1;
  float mirror_sign = 1;  ///< -1 if mirrored.
  float turns = 0;

  /// Sets `turns`, wrapped to the range from 0 to 1, and `axis`.
  void set_turns(double angle) {
    angle -= std::floor(angle);
    const std::array<double, 2> cos_sin = portable_cos_sin(angle);
    axis = compile::narrow(Pair{cos_sin[0], cos_sin[1]});
    turns = compile::narrow(angle);
  }

  friend bool operator==(const Transform2D& a, const Transform2D& b) {
    return a.origin.x == b.origin.x && a.origin.y == b.origin.y && a.turns == b.turns &&
           a.scale == b.scale && a.mirror_sign == b.mirror_sign;
  }

  [[nodiscard]] bool is_translation() const {
    return axis.x == 1 && axis.y == 0 && scale == 1 && mirror_sign == 1;
  }

  [[nodiscard]] Vec2 vector(Vec2 local) const {
    const Vec2 v{local.x * mirror_sign * scale, local.y * scale};
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  }

  [[nodiscard]] Vec2 point(Vec2 local) const {
    const Vec2 v = vector(local);
    return {origin.x + v.x, origin.y + v.y};
  }

  /// Undoes the rotation and the mirror, but not the scale.
  [[nodiscard]] Vec2 direction_to_effect(Vec2 v) const {
    return {(v.x * axis.x + v.y * axis.y) * mirror_sign, v.y * axis.x - v.x * axis.y};
  }
};

/// Takes points that were attached to one transform to another: p becomes to.point(p - from).
struct DeltaTransform {
  Vec2 from{};
  Transform2D to{};

  DeltaTransform() = default;
  DeltaTransform(const Transform2D& before, const Transform2D& after)
      : from(before.origin), to{after.origin} {
    to.scale = after.scale / before.scale;
    to.mirror_sign = after.mirror_sign * before.mirror_sign;
    // Equal rotations must cancel exactly.
    if (after.turns == before.turns && to.mirror_sign == 1) return;
    const Vec2 inverse{before.axis.x, -before.axis.y * to.mirror_sign};
    to.axis = Transform2D{.axis = after.axis}.vector(inverse);
  }

  [[nodiscard]] bool is_identity() const {
    return to.is_translation() && from.x == to.origin.x && from.y == to.origin.y;
  }
};

}  // namespace mote::sim
