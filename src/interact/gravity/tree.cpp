#include "interact/gravity/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"

namespace mote::interact {
namespace {

constexpr unsigned kMaxLevelsPerPass = 4;
constexpr std::size_t kChunk = 4096;

// Bodies in a box this small are within a millionth of a pixel, and count as coincident.
constexpr float kMinBoxSize = 7e-7F;

}  // namespace

/// Builds subtrees. The indices that a thread's nodes get depend on timing, but no result depends
/// on them.
class Tree::Builder {
 public:
  /// Nodes of up to `max_subtree` bodies are deferred, unless that is 0.
  Builder(Tree& tree, std::atomic<std::uint32_t>& nodes_taken, std::size_t max_subtree)
      : tree_(tree), nodes_taken_(nodes_taken), max_subtree_(max_subtree) {}

  void build_node(std::uint32_t index) {
    Node& node = tree_.nodes_[index];
    if (node.count <= kLeafBodies) return tree_.compute_moments(node);
    if (node.count <= max_subtree_) return tree_.subtrees_.push_back(index);

    Body* const bodies = &tree_.bodies_[node.begin];
    const Box box = tree_.kernels_.bounding_box(bodies, node.count);
    const float side = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
    if (side < kMinBoxSize) return tree_.compute_moments(node);

    unsigned levels = 1;
    while (levels < kMaxLevelsPerPass && node.count > (kLeafBodies / 2) << 2 * levels) ++levels;
    const std::size_t cell_count = std::size_t{1} << 2 * levels;
    std::uint8_t* const cells = &tree_.cells_[node.begin];
    tree_.kernels_.morton(bodies, node.count, box.low, side, levels, cells);

    std::array<std::uint32_t, (1U << 2 * kMaxLevelsPerPass) + 1> starts;
    std::fill_n(starts.begin(), cell_count + 1, 0);
    const std::size_t count = node.count;
    for (std::size_t i = 0; i < count; ++i) ++starts[cells[i]];
    std::uint32_t sum = node.begin;
    for (std::size_t cell = 0; cell <= cell_count; ++cell) starts[cell] = sum += starts[cell];
    Body* const scratch = tree_.scratch_.data();
    for (std::size_t i = count; i-- > 0;) scratch[--starts[cells[i]]] = bodies[i];
    std::copy_n(scratch + node.begin, count, bodies);
    divide(index, starts.data(), cell_count);
  }

 private:
  /// The node's bodies are those of `cells` cells, which begin at `starts`.
  void divide(std::uint32_t index, const std::uint32_t* starts, std::size_t cells) {
    Node& node = tree_.nodes_[index];
    if (cells == 1 || node.count <= kLeafBodies) return build_node(index);
    const std::size_t quarter = cells / 4;
    std::array<const std::uint32_t*, 4> parts{};
    std::uint32_t count = 0;
    for (const std::uint32_t* part = starts; part < starts + cells; part += quarter) {
      parts[count] = part;
      count += part[quarter] > part[0] ? 1U : 0U;
    }
    if (count == 1) return divide(index, parts[0], quarter);

    node.children = count;
    node.first_child = take_nodes(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      Node& child = tree_.nodes_[node.first_child + i];
      child.begin = parts[i][0];
      child.count = parts[i][quarter] - child.begin;
      child.children = 0;
      divide(node.first_child + i, parts[i], quarter);
    }
    if (max_subtree_ > 0) return tree_.serial_nodes_.push_back(index);
    tree_.compute_moments(node);
  }

  /// Threads allocate nodes in chunks, to avoid false sharing.
  std::uint32_t take_nodes(std::uint32_t count) {
    constexpr std::uint32_t kChunkNodes = 16;
    if (left_ < count) {
      next_ = nodes_taken_.fetch_add(kChunkNodes, std::memory_order_relaxed);
      left_ = kChunkNodes;
    }
    left_ -= count;
    return (next_ += count) - count;
  }

  Tree& tree_;
  std::atomic<std::uint32_t>& nodes_taken_;
  std::size_t max_subtree_;
  std::uint32_t next_ = 0;
  std::uint32_t left_ = 0;
};

void Tree::reserve(std::size_t bodies) {
  bodies_.reserve_discard(bodies + kLeafBodies);
  scratch_.reserve_discard(bodies);
  cells_.reserve_discard(bodies);
  // There are under two nodes for each body. A chunk wastes up to 3 in 16, and each subtree leaves
  // one partly used.
  nodes_.reserve_discard(bodies * 9 / 2 + 32);
  serial_nodes_.reserve(bodies);
  subtrees_.reserve(bodies / kLeafBodies + 1);
  groups_.reserve(bodies);
}

void Tree::build(const BodyArrays& bodies, float opening, Jobs* jobs) {
  opening_ = opening;
  parallel_chunks(jobs, bodies.count, kChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) bodies_[row] = body_at(bodies, row);
  });
  nodes_[0] = {};
  nodes_[0].count = static_cast<std::uint32_t>(bodies.count);
  serial_nodes_.clear();
  subtrees_.clear();
  std::atomic<std::uint32_t> nodes_taken{1};
  Builder(*this, nodes_taken, jobs != nullptr ? bodies.count / 16 : 0).build_node(0);
  parallel_for(jobs, subtrees_.size(),
               [&](std::size_t i) { Builder(*this, nodes_taken, 0).build_node(subtrees_[i]); });
  for (const std::uint32_t index : serial_nodes_) compute_moments(nodes_[index]);
  groups_.clear();
  list_groups(nodes_[0]);
}

void Tree::compute_moments(Node& node) const {
  const auto sum = [&](const auto* parts, std::size_t count, auto add_own) {
    // Summing relative to the first keeps the centre of coincident bodies exactly on them.
    float mass = 0;
    Vec2 moment;
    for (const auto& part : std::span(parts, count)) {
      mass += part.mass;
      moment.x += part.mass * (part.x - parts->x);
      moment.y += part.mass * (part.y - parts->y);
    }
    const float per_mass = mass > 0 ? 1 / mass : 0;
    Node whole = node;
    whole.mass = mass;
    whole.x = parts->x + moment.x * per_mass;
    whole.y = parts->y + moment.y * per_mass;
    whole.xx = whole.xy = whole.yy = whole.radius = 0;
    for (const auto& part : std::span(parts, count)) {
      const Vec2 d{part.x - whole.x, part.y - whole.y};
      const float share = part.mass * per_mass;
      whole.xx += 3 * share * d.x * d.x;
      whole.xy += 3 * share * d.x * d.y;
      whole.yy += 3 * share * d.y * d.y;
      const float reach = std::sqrt(d.x * d.x + d.y * d.y) + add_own(part, share, whole);
      whole.radius = std::max(whole.radius, part.mass > 0 ? reach : 0);
    }
    const float far = std::max(whole.radius / opening_, 2e-6F);
    whole.far_squared = far * far;
    node = whole;
  };
  if (node.children == 0) {
    sum(&bodies_[node.begin], node.count, [](const Body&, float, Node&) { return 0.F; });
    return;
  }
  sum(&nodes_[node.first_child], node.children, [](const Node& child, float share, Node& whole) {
    whole.xx += share * child.xx;
    whole.xy += share * child.xy;
    whole.yy += share * child.yy;
    return child.radius;
  });
}

void Tree::list_groups(const Node& node) {
  if (node.count > kGroupBodies && node.children > 0) {
    for (std::uint32_t i = 0; i < node.children; ++i) list_groups(nodes_[node.first_child + i]);
    return;
  }
  const std::size_t end = node.begin + node.count;
  for (std::size_t begin = node.begin; begin < end; begin += kGroupBodies) {
    groups_.push_back({begin, std::min(begin + kGroupBodies, end)});
  }
}

}  // namespace mote::interact
