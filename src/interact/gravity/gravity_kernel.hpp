// The kernels of N-body gravity. They leave out the gravitational constant.
#pragma once

#include <cstddef>
#include <cstdint>

#include "interact/body_arrays.hpp"
#include "mote/execution.hpp"
#include "mote/types.hpp"

namespace mote::interact {

/// Beyond this, the cube of a distance could overflow, so such a body is treated as massless.
inline constexpr float kMaxCoordinate = 1e12F;

/// Aligned columns, padded with massless bodies to a multiple of 16.
struct AllPairs {
  const float* x;
  const float* y;
  const float* mass;
  float* own_x;  ///< Sums for the first tile of a pair of tiles.
  float* own_y;
  float* other_x;  ///< Sums for the second.
  float* other_y;
  float softening_squared;
};

struct Tile {
  std::size_t begin;
  std::size_t end;
};

struct Body {
  float x, y, mass;
  std::uint32_t row;
};

inline constexpr std::uint32_t kLeafBodies = 8;
inline constexpr std::uint32_t kGroupBodies = 96;

/// Each level at least halves the width, from 2e12 px down to a millionth.
inline constexpr std::size_t kMaxTreeDepth = 72;

/// A node has two to four children, or none. A leaf with more than kLeafBodies has only coincident
/// bodies.
struct Node {
  float x, y, mass;     ///< The centre of mass, and the mass.
  float xx, xy, yy;     ///< Three times its second moments about that, over its mass.
  float far_squared;    ///< Beyond this distance, squared, it is not opened.
  float radius;         ///< None of its bodies is farther from its centre.
  std::uint32_t begin;  ///< Its bodies.
  std::uint32_t count;
  std::uint32_t first_child;
  std::uint32_t children;
};

struct TreeWalk {
  const Node* nodes;  ///< The root is the first.
  const Body* bodies;
  float softening_squared;
  float factor;  ///< Multiplies the results.
  float* ax;     ///< By row.
  float* ay;
};

struct Box {
  Vec2 low, high;
};

struct GravityKernels {
  /// Adds the accelerations between two tiles, or within one if they are the same.
  void (*pair_tiles)(const AllPairs& bodies, Tile own, Tile other);

  Box (*bounding_box)(const Body* bodies, std::size_t count);

  /// Writes the Morton codes of their cells, in a square with 2^levels cells a side, up to 16.
  void (*morton)(const Body* bodies, std::size_t count, Vec2 corner, float side, unsigned levels,
                 std::uint8_t* cells);

  /// Each walks the tree for a group of up to kGroupBodies. `potential` writes to ax the sum of
  /// mass over softened distance, which for a softened body includes its own term.
  void (*accelerations)(const TreeWalk& walk, Tile group);
  void (*potential)(const TreeWalk& walk, Tile group);
};

GravityKernels gravity_kernels(Simd cap);

}  // namespace mote::interact
