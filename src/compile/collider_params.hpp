// Compiled colliders, and lists of them with their broad phase.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "compile/collider_geometry.hpp"

namespace mote::compile {

/// Without `geometry` it is a rounded box: every point within `radius` of a box, which may be a
/// segment or a point. If `half_plane` is set, it is a wall of the bounds instead: the half-plane
/// behind `center` whose normal is `axis`, at the distance `half_size.x` from the origin.
struct ColliderParams {
  Vec2 center{};
  Vec2 axis{1, 0};
  Vec2 half_size{};
  float radius = 0;
  float skin = 0;  ///< A distance that floats can still resolve anywhere on the collider.
  Vec2 up{};       ///< The only side from which it is solid, or zero for all.
  Aabb bounds{};   ///< With its skin, and the ground that it covers in the current step.

  // Kernels gather these, so they are all floats.
  float restitution = 1;
  float friction = 0;
  float kill = 0;
  float number = 0;  ///< See ContactSource.

  // How it moves in the current step. The members above have its pose at the end.
  Vec2 displacement{};
  float turn = 0;  ///< In turns.

  std::uint32_t mask = 0xffffffff;
  bool half_plane = false;
  bool loose = false;  ///< See ColliderList.
  const ColliderGeometry* geometry = nullptr;

  [[nodiscard]] bool is_one_way() const { return up.x != 0 || up.y != 0; }
  [[nodiscard]] bool is_moving() const {
    return displacement.x != 0 || displacement.y != 0 || turn != 0;
  }

  /// From the space of `geometry` to that of the list.
  [[nodiscard]] Vec2 rotated(Vec2 v) const {
    return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
  }

  /// Sets how it came to its pose in the current step, and grows its bounds to cover the way.
  void set_motion(Pair moved, double degrees);
};

/// Colliders that a particle meets in one pass. Of two that it hits at once, the earlier counts.
///
/// Each is in one of two trees, so that moving a few does not rebuild the tree of the many. The
/// trees may hold items that no longer exist, or that have since gone to the other.
struct ColliderList {
  std::vector<ColliderParams> colliders;
  AabbTree trees[2];  ///< By ColliderParams::loose.
  bool any_moving = false;

  /// Rebuilds one of the trees.
  void build_tree(bool loose);
};

/// What kernels see of a ColliderList, or of an instance's own copy of one.
struct ColliderView {
  ColliderView() = default;
  ColliderView(const ColliderList& list)
      : colliders(list.colliders),
        trees{list.trees[0].nodes(), list.trees[1].nodes()},
        any_moving(list.any_moving) {}

  std::span<const ColliderParams> colliders;
  std::span<const AabbTree::Node> trees[2];
  bool any_moving = false;

  /// Null unless this item of that tree is a collider that shares a bit with `mask`.
  [[nodiscard]] const ColliderParams* find(bool loose, std::size_t item, std::uint32_t mask) const {
    const bool found = item < colliders.size() && colliders[item].loose == loose &&
                       (colliders[item].mask & mask) != 0;
    return found ? &colliders[item] : nullptr;
  }

  /// Calls visit(collider) for those whose bounds overlap the box, until that returns true.
  template <class Visit>
  bool any_of(const Aabb& box, std::uint32_t mask, Visit visit) const {
    for (const bool loose : {false, true}) {
      const auto visit_item = [&](std::size_t item) {
        const ColliderParams* const collider = find(loose, item, mask);
        return collider != nullptr && visit(*collider);
      };
      if (AabbTree::any_of(trees[loose ? 1 : 0], box, visit_item)) return true;
    }
    return false;
  }
};

/// The geometry of each of an effect's colliders, or null for those that are rounded boxes.
using Geometries = std::vector<std::unique_ptr<ColliderGeometry>>;

Geometries compile_geometries(const EffectData& effect);

/// A rounded box is made from the `size` and `radius` of the shape, and any other from `geometry`,
/// which must outlive the result. `number`, `mask` and the motion are left at their defaults.
ColliderParams compile_collider(const WorldCollider& collider, const ColliderGeometry* geometry);

/// The same for an effect's own collider.
ColliderParams compile_collider(const Collider& collider, const ColliderGeometry* geometry);

/// One wall of bouncing bounds.
ColliderParams compile_wall(Vec2 inward, Vec2 half_size, float restitution);

}  // namespace mote::compile
