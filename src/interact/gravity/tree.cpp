#include "interact/gravity/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/parallel.hpp"

namespace mote {
namespace {

constexpr unsigned kMostLevels = 4;
constexpr std::size_t kChunk = 4096;

// Bodies in a box this small are all within a millionth of a pixel, and so on one point.
constexpr float kNarrowestBox = 7e-7F;

}  // namespace

/// Grows nodes from their bodies. Which thread takes which place in the array of nodes is a matter
/// of chance, but no result depends on it.
class Tree::Grower {
 public:
  /// Nodes of up to `largest_branch` bodies are left for later, unless that is 0.
  Grower(Tree& tree, std::atomic<std::uint32_t>& nodes_taken, std::size_t largest_branch)
      : tree_(tree), nodes_taken_(nodes_taken), largest_branch_(largest_branch) {}

  void grow(std::uint32_t index) {
    Node& node = tree_.nodes_[index];
    if (node.count <= kLeafBodies) return tree_.sum_up(node);
    if (node.count <= largest_branch_) return tree_.branches_.push_back(index);

    Body* const bodies = &tree_.bodies_[node.begin];
    const Box box = tree_.kernels_.box_of(bodies, node.count);
    const float side = std::max(box.high.x - box.low.x, box.high.y - box.low.y);
    if (side < kNarrowestBox) return tree_.sum_up(node);

    unsigned levels = 1;
    while (levels < kMostLevels && node.count > (kLeafBodies / 2) << 2 * levels) ++levels;
    const std::size_t cell_count = std::size_t{1} << 2 * levels;
    std::uint8_t* const cells = &tree_.cells_[node.begin];
    tree_.kernels_.morton(bodies, node.count, box.low, side, levels, cells);

    std::array<std::uint32_t, (1U << 2 * kMostLevels) + 1> starts;
    std::fill_n(starts.begin(), cell_count + 1, 0);
    const std::size_t count = node.count;
    for (std::size_t i = 0; i < count; ++i) ++starts[cells[i]];
    std::uint32_t sum = node.begin;
    for (std::size_t cell = 0; cell <= cell_count; ++cell) starts[cell] = sum += starts[cell];
    Body* const dealt = tree_.dealt_.data();
    for (std::size_t i = count; i-- > 0;) dealt[--starts[cells[i]]] = bodies[i];
    std::copy_n(dealt + node.begin, count, bodies);
    divide(index, starts.data(), cell_count);
  }

 private:
  /// The node's bodies are those of `cells` cells, which begin at `starts`.
  void divide(std::uint32_t index, const std::uint32_t* starts, std::size_t cells) {
    Node& node = tree_.nodes_[index];
    if (cells == 1 || node.count <= kLeafBodies) return grow(index);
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
    if (largest_branch_ > 0) return tree_.trunk_.push_back(index);
    tree_.sum_up(node);
  }

  /// Threads take a stretch at a time, so as not to share lines of the cache.
  std::uint32_t take_nodes(std::uint32_t count) {
    constexpr std::uint32_t kStretch = 16;
    if (left_ < count) {
      next_ = nodes_taken_.fetch_add(kStretch, std::memory_order_relaxed);
      left_ = kStretch;
    }
    left_ -= count;
    return (next_ += count) - count;
  }

  Tree& tree_;
  std::atomic<std::uint32_t>& nodes_taken_;
  std::size_t largest_branch_;
  std::uint32_t next_ = 0;
  std::uint32_t left_ = 0;
};

void Tree::reserve(std::size_t bodies) {
  bodies_.reserve_discard(bodies + kLeafBodies);
  dealt_.reserve_discard(bodies);
  cells_.reserve_discard(bodies);
  // Under two nodes for each body, of which a stretch wastes up to 3 in 16, and a part-used stretch
  // for each branch.
  nodes_.reserve_discard(bodies * 9 / 2 + 32);
  trunk_.reserve(bodies);
  branches_.reserve(bodies / kLeafBodies + 1);
  groups_.reserve(bodies);
}

void Tree::build(const Crowd& crowd, float opening, Jobs* jobs) {
  opening_ = opening;
  parallel_chunks(jobs, crowd.count, kChunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t row = begin; row < end; ++row) bodies_[row] = body_at(crowd, row);
  });
  nodes_[0] = {};
  nodes_[0].count = static_cast<std::uint32_t>(crowd.count);
  trunk_.clear();
  branches_.clear();
  std::atomic<std::uint32_t> nodes_taken{1};
  Grower(*this, nodes_taken, jobs != nullptr ? crowd.count / 16 : 0).grow(0);
  parallel_for(jobs, branches_.size(),
               [&](std::size_t i) { Grower(*this, nodes_taken, 0).grow(branches_[i]); });
  for (const std::uint32_t index : trunk_) sum_up(nodes_[index]);
  groups_.clear();
  list_groups(nodes_[0]);
}

void Tree::sum_up(Node& node) const {
  const auto sum = [&](const auto* parts, std::size_t count, auto add_own) {
    // Measuring from the first keeps the centre of bodies on one point exactly on it.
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

}  // namespace mote
