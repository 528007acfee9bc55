// The colliders that a game has added to its world: their states, their motion and their broad
// phase.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "base/buffer.hpp"
#include "compile/collider_params.hpp"
#include "sim/level/collider_state.hpp"

namespace mote::sim {

/// In the order of addition, which is also the order of the ids. A call with an unknown id does
/// nothing. Only adding a collider, or changing its geometry, allocates.
class WorldColliders {
 public:
  /// Replaces the collider at this index, or appends one. It must have no error.
  void assign(std::size_t index, const ColliderState& state, std::span<const std::byte> geometry);

  /// A new pose becomes a move.
  void set(std::uint64_t id, const ColliderDescription& description);
  void remove(std::uint64_t id);
  void move(std::uint64_t id, const Pose& target, bool teleport);
  void set_tile(std::uint64_t id, std::size_t column, std::size_t row, bool solid);
  void shift_origin(Vec2 new_origin);

  /// Times the moves since the last update. `frame` is the length of this one, in steps.
  void begin_update(double frame);

  /// Moves the colliders to where they are at the end of the next step.
  void begin_step();

  /// Brings the broad phase up to date. Call it before a kernel uses list().
  void update_trees();

  /// Advances whenever update_trees() finds that a collider has been added or moved.
  [[nodiscard]] std::uint64_t tree_version() const { return tree_version_; }

  /// Null if there are no colliders.
  [[nodiscard]] const compile::ColliderList* list() const {
    return states_.empty() ? nullptr : &list_;
  }

  // For snapshots.

  [[nodiscard]] std::span<const ColliderState> states() const { return states_; }
  [[nodiscard]] std::span<const std::byte> geometry_bytes(std::size_t index) const;
  [[nodiscard]] std::span<const ColliderMotion> motions() const { return motions_; }

  /// Calls visit(bytes) for each collider that has points or tiles.
  template <class Visit>
  void for_each_geometry(Visit visit) const {
    for (std::size_t i = 0; i < geometries_.size(); ++i) {
      if (geometries_[i]) visit(geometry_bytes(i));
    }
  }

  /// Whether the collider at this index is the same as the one given.
  [[nodiscard]] bool holds(std::size_t index, const ColliderState& state,
                           std::span<const std::byte> geometry) const;

  /// Replaces all the colliders, given their states and then their geometries as a snapshot has
  /// them. There must be no motions.
  void assign_all(std::span<const std::byte> states, std::span<const std::byte> geometries);
  void clear_motions();

  /// In the order of their ids. One with an unknown id is ignored.
  void add_motion(const ColliderMotion& motion);

  /// Names the states and their geometry: it changes with them, to a number that no other level in
  /// the process has had.
  std::uint64_t version = 0;

 private:
  [[nodiscard]] std::size_t index_of(std::uint64_t id) const;
  [[nodiscard]] Vector<ColliderMotion>::iterator motion_from(std::uint64_t id);
  [[nodiscard]] Pose pose_of(std::size_t index);
  void assign_geometry(std::size_t index, const ColliderState& state,
                       std::span<const std::byte> bytes);
  void compile(std::size_t index, const Pose& pose);
  void step_motion(ColliderMotion& motion, std::size_t index);
  void truncate(std::size_t count);
  void renew_version();

  Vector<ColliderState> states_;
  Vector<std::unique_ptr<compile::ColliderGeometry>> geometries_;
  Vector<ColliderMotion> motions_;
  compile::ColliderList list_;
  Vector<std::size_t> loose_;  ///< The indices of the colliders that are in the loose tree.
  bool trees_outdated_ = false;
  std::uint64_t tree_version_ = 0;
};

}  // namespace mote::sim
