#include "compile/aabb_tree.hpp"

namespace mote::compile {
namespace {

Vec2 center_of(const Aabb& box) {
  return {box.low.x / 2 + box.high.x / 2, box.low.y / 2 + box.high.y / 2};
}

}  // namespace

void AabbTree::reserve(std::size_t items) {
  items_.reserve(items);
  nodes_.reserve(2 * items);
}

void AabbTree::build() {
  nodes_.clear();
  if (!items_.empty()) build_subtree(items_);
  items_.clear();
}

// Splits the longer side of the centres' bounding box in the middle.
void AabbTree::build_subtree(std::span<Node> items) {
  const std::size_t index = nodes_.size();
  nodes_.push_back(items[0]);
  if (items.size() > 1) {
    Aabb centers;
    for (const Node& item : items) {
      nodes_[index].box.add(item.box);
      centers.add(center_of(item.box));
    }
    const bool wide = centers.high.x - centers.low.x > centers.high.y - centers.low.y;
    float Vec2::*const axis = wide ? &Vec2::x : &Vec2::y;
    const float middle = center_of(centers).*axis;
    const auto split = std::partition(items.begin(), items.end(), [&](const Node& item) {
      return center_of(item.box).*axis < middle;
    });
    auto count = static_cast<std::size_t>(split - items.begin());
    if (count == 0 || count == items.size()) count = items.size() / 2;
    nodes_[index].item = kNoItem;
    build_subtree(items.first(count));
    build_subtree(items.subspan(count));
  }
  nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

void AabbTree::erase(std::size_t item) {
  for (Node& node : nodes_) {
    if (node.item == kNoItem || node.item < item) continue;
    node.item = node.item == item ? kNoItem : node.item - 1;
  }
}

}  // namespace mote::compile
