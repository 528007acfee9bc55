// A world's collider as plain words, which snapshots store as they are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "base/bytes.hpp"
#include "mote/level.hpp"

namespace mote::sim {

struct Pose {
  Vec2 position{};
  float rotation = 0;  ///< In degrees.

  friend bool operator==(const Pose& a, const Pose& b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.rotation == b.rotation;
  }
};

struct ColliderState {
  std::uint64_t id = 0;
  WorldCollider::Shape shape{};
  std::uint32_t kill = 0;
  std::uint32_t one_way = 0;
  std::uint32_t mask = 0;
  std::uint32_t count = 0;  ///< Of its points or tiles.
  std::uint32_t columns = 0;
  Pose pose{};  ///< Where it last came to rest.
  Vec2 size{};
  float radius = 0;
  float restitution = 0;
  float friction = 0;

  /// The size of its geometry: the points, or a bit for each tile.
  [[nodiscard]] std::size_t geometry_bytes() const;
};

static_assert(sizeof(ColliderState) == 64);

/// A collider that has been moved lately. Keeping these apart from the states means that a moving
/// platform does not change the level that a checkpoint holds.
struct ColliderMotion {
  std::uint64_t id = 0;
  Pose pose{};              ///< At the end of the last step.
  Pose target{};            ///< The latest that the game has set.
  float steps_left = 0;     ///< Until it reaches the target.
  std::uint32_t moved = 0;  ///< Whether the game has moved it since the last update.
  std::uint32_t steps_at_rest = 0;
  std::uint32_t unused = 0;
};

static_assert(sizeof(ColliderMotion) == 48);

/// A collider as a game gives it, in the form in which it is stored.
struct ColliderDescription {
  /// Throws std::invalid_argument if the collider is out of range.
  explicit ColliderDescription(const WorldCollider& collider);

  ColliderState state;
  Vector<std::uint32_t> tile_bits;
  std::span<const std::byte> geometry;
};

bool is_bounded(const Pose& pose);

/// Why a collider is invalid, or null if it is not.
const char* collider_error(const ColliderState& state, std::span<const std::byte> geometry);

}  // namespace mote::sim
