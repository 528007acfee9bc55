// Where instances stand.
#pragma once

#include <cstdint>

#include "mote/types.hpp"

namespace mote {

/// From an effect's own axes to the world's: mirror, scale, turn, move.
struct Frame {
  Vec2 origin{};
  Vec2 axis{1, 0};  ///< The cosine and sine of `turns`.
  float scale = 1;
  float side = 1;  ///< -1 if it is mirrored.
  float turns = 0;

  /// Whether it only moves.
  [[nodiscard]] bool is_plain() const {
    return axis.x == 1 && axis.y == 0 && scale == 1 && side == 1;
  }

  [[nodiscard]] Vec2 vector(Vec2 own) const {
    const Vec2 v{own.x * side * scale, own.y * scale};
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  }

  [[nodiscard]] Vec2 point(Vec2 own) const {
    const Vec2 v = vector(own);
    return {origin.x + v.x, origin.y + v.y};
  }

  /// A direction of the world in the effect's axes, at the same length.
  [[nodiscard]] Vec2 own_direction(Vec2 v) const {
    return {(v.x * axis.x + v.y * axis.y) * side, v.y * axis.x - v.x * axis.y};
  }
};

/// Takes what stood in one frame into another: p becomes change.point(p - from).
struct Carry {
  Vec2 from{};
  Frame change{};

  Carry() = default;
  Carry(const Frame& before, const Frame& after) : from(before.origin), change{after.origin} {
    change.scale = after.scale / before.scale;
    change.side = after.side * before.side;
    // Equal turns must cancel exactly.
    if (after.turns == before.turns && change.side == 1) return;
    const Vec2 back{before.axis.x, -before.axis.y * change.side};
    change.axis = Frame{.axis = after.axis}.vector(back);
  }
};

/// What the kernels gather of an instance. Every member is made of four-byte words.
struct Stance {
  Frame frame{};  ///< The latest that was asked for; within a step, that of the step's end.
  Carry carry{};  ///< What its `local` particles have yet to follow.
  std::uint32_t start_step = 0;  ///< The low half of the step of its start, or of its loop's round.
  std::uint32_t noise_seed = 0;
  std::uint32_t tint = 0xffffffff;  ///< Not premultiplied.
  float held_back = 0;              ///< While it is paused, how far into its last step it is drawn.
};

/// One of an instance's own fields.
struct Pin {
  Vec2 own{};    ///< Where it is in the effect's axes, in this step.
  Vec2 place{};  ///< Where in the world it is held, if it is.
  std::uint32_t held = 0;
};

}  // namespace mote
