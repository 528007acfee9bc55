// The quadtree of Barnes and Hut (1986), with quadrupole moments.
//
// Bodies are sorted into up to 16 x 16 cells at a time, and each crowded cell is then sorted again
// within the bounding box of its own bodies. So the tree needs no outer bounds, and a body far from
// the rest costs one level.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "base/buffer.hpp"
#include "interact/body_arrays.hpp"
#include "interact/gravity/gravity_kernel.hpp"

namespace mote::interact {

/// A body as the kernels see it: one beyond kMaxCoordinate has no mass.
inline Body body_at(const BodyArrays& bodies, std::size_t row) {
  const auto is_near = [](float position) {
    return position > -kMaxCoordinate && position < kMaxCoordinate;
  };
  const auto index = static_cast<std::uint32_t>(row);
  if (is_near(bodies.x[row]) && is_near(bodies.y[row])) {
    return {bodies.x[row], bodies.y[row], bodies.mass[row], index};
  }
  return {kMaxCoordinate, kMaxCoordinate, 0, index};
}

class Tree {
 public:
  explicit Tree(const GravityKernels& kernels) : kernels_(kernels) {}

  /// No other method allocates.
  void reserve(std::size_t bodies);

  /// Builds from x, y and mass. A node is approximated as a whole where its radius is less than
  /// `opening`, which is below 1, times its softened distance.
  void build(const BodyArrays& bodies, float opening, Jobs* jobs);

  [[nodiscard]] const Node* nodes() const { return nodes_.data(); }
  [[nodiscard]] const Body* bodies() const { return bodies_.data(); }

  /// Ranges of nearby bodies, which together cover bodies().
  [[nodiscard]] std::span<const Tile> groups() const { return groups_; }

 private:
  class Builder;

  void compute_moments(Node& node) const;
  void list_groups(const Node& node);

  GravityKernels kernels_;
  Buffer<Body> bodies_, scratch_;
  Buffer<std::uint8_t> cells_;
  Buffer<Node> nodes_;
  float opening_ = 0;

  Vector<std::uint32_t> serial_nodes_;  ///< Built on the calling thread, children first.
  Vector<std::uint32_t> subtrees_;      ///< Left for any thread to build.
  Vector<Tile> groups_;
};

}  // namespace mote::interact
