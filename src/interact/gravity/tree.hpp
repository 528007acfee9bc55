// The quadtree of Barnes and Hut (1986), with second moments.
//
// Bodies are dealt into up to 16 x 16 cells at a time, and each crowded cell is then dealt again
// within the box of its own bodies. So the tree needs no outer box, and a body far from the rest
// costs one level.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/gravity/gravity_kernel.hpp"

namespace mote {

/// A row of a crowd as the kernels may see it.
inline Body body_at(const Crowd& crowd, std::size_t row) {
  const auto is_near = [](float place) { return place > -kFarthestBody && place < kFarthestBody; };
  const auto index = static_cast<std::uint32_t>(row);
  if (is_near(crowd.x[row]) && is_near(crowd.y[row])) {
    return {crowd.x[row], crowd.y[row], crowd.mass[row], index};
  }
  return {kFarthestBody, kFarthestBody, 0, index};
}

class Tree {
 public:
  explicit Tree(const GravityKernels& kernels) : kernels_(kernels) {}

  /// Nothing else here allocates.
  void reserve(std::size_t bodies);

  /// From x, y and mass. A node acts as a whole where its radius is less than `opening`, which is
  /// below 1, times its softened distance.
  void build(const Crowd& crowd, float opening, Jobs* jobs);

  [[nodiscard]] const Node* nodes() const { return nodes_.data(); }
  [[nodiscard]] const Body* bodies() const { return bodies_.data(); }

  /// Ranges of neighbours among those bodies, which cover them all.
  [[nodiscard]] std::span<const Tile> groups() const { return groups_; }

 private:
  class Grower;

  void sum_up(Node& node) const;
  void list_groups(const Node& node);

  GravityKernels kernels_;
  Buffer<Body> bodies_, dealt_;
  Buffer<std::uint8_t> cells_;
  Buffer<Node> nodes_;
  float opening_ = 0;

  std::vector<std::uint32_t> trunk_;     ///< The nodes made on one thread, children first.
  std::vector<std::uint32_t> branches_;  ///< Those left for any thread to grow.
  std::vector<Tile> groups_;
};

}  // namespace mote
