// A bounding volume hierarchy of axis-aligned boxes: the broad phase of the colliders.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "mote/types.hpp"

namespace mote::compile {

/// An axis-aligned bounding box. The default one is empty.
struct Aabb {
  Vec2 low{1e30F, 1e30F};
  Vec2 high{-1e30F, -1e30F};

  static Aabb around(Vec2 center, Vec2 extent) {
    return {{center.x - extent.x, center.y - extent.y}, {center.x + extent.x, center.y + extent.y}};
  }

  void add(const Aabb& other);
  void add(Vec2 point) { add({point, point}); }

  [[nodiscard]] bool is_empty() const { return low.x > high.x; }
  [[nodiscard]] Aabb shifted(Vec2 by) const {
    return {{low.x + by.x, low.y + by.y}, {high.x + by.x, high.y + by.y}};
  }
  [[nodiscard]] Aabb grown(float by) const {
    return {{low.x - by, low.y - by}, {high.x + by, high.y + by}};
  }
  [[nodiscard]] bool overlaps(const Aabb& other) const {
    return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y &&
           high.y >= other.low.y;
  }
};

inline void Aabb::add(const Aabb& other) {
  low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
  high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
}

/// The nodes are in depth-first order, so a query is a loop that needs no stack.
class AabbTree {
 public:
  static constexpr std::uint32_t kNoItem = 0xffffffff;

  struct Node {
    Aabb box;
    std::uint32_t item;      ///< kNoItem for an inner node.
    std::uint32_t next = 0;  ///< The node that follows this one's subtree.
  };

  /// After this, building a tree of up to so many items does not allocate.
  void reserve(std::size_t items);

  /// Adds an item to the next build().
  void add(const Aabb& box, std::size_t item) {
    items_.push_back({box, static_cast<std::uint32_t>(item)});
  }

  /// Replaces the tree with one of the items that were added since the last build.
  void build();

  /// Removes an item, and lowers the numbers of all higher ones.
  void erase(std::size_t item);

  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

  /// Calls visit(item) for each item whose box overlaps this one, until that returns true.
  template <class Visit>
  bool any_of(const Aabb& box, Visit visit) const {
    return any_of(nodes_, box, visit);
  }

  template <class Visit>
  static bool any_of(std::span<const Node> tree, const Aabb& box, Visit visit) {
    for (std::size_t i = 0; i < tree.size();) {
      const Node& node = tree[i];
      const bool overlaps = node.box.overlaps(box);
      if (overlaps && node.item != kNoItem && visit(node.item)) return true;
      i = overlaps ? i + 1 : node.next;
    }
    return false;
  }

 private:
  void build_subtree(std::span<Node> items);

  std::vector<Node> items_;
  std::vector<Node> nodes_;
};

}  // namespace mote::compile
