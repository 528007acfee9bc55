// The vector loops of mutual gravity. They leave out the gravitational constant.
#pragma once

#include <cstddef>
#include <cstdint>

#include "interact/body_arrays.hpp"
#include "mote/execution.hpp"
#include "mote/types.hpp"

namespace mote {

/// Beyond this a cube of a distance could overflow, so a body so far out is taken to have no mass.
inline constexpr float kFarthestBody = 1e12F;

/// Aligned columns, padded with massless bodies to a multiple of 16.
struct AllPairs {
  const float* x;
  const float* y;
  const float* mass;
  float* own_x;  ///< Sums for the first tile of a pair of tiles.
  float* own_y;
  float* other_x;  ///< Sums for the second.
  float* other_y;
  float core_squared;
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
inline constexpr std::size_t kDeepestTree = 72;

/// A node has two to four children, or none. A leaf with more than kLeafBodies is all on one point.
struct Node {
  float x, y, mass;     ///< Of its centre of mass.
  float xx, xy, yy;     ///< Three times its second moments about that, over its mass.
  float far_squared;    ///< Beyond this it acts as a whole.
  float radius;         ///< None of its bodies is farther from its centre.
  std::uint32_t begin;  ///< Its bodies.
  std::uint32_t count;
  std::uint32_t first_child;
  std::uint32_t children;
};

struct Walk {
  const Node* nodes;  ///< The root is the first.
  const Body* bodies;
  float core_squared;
  float factor;  ///< Multiplies the results.
  float* ax;     ///< By row.
  float* ay;
};

struct Box {
  Vec2 low, high;
};

struct GravityKernels {
  /// Adds the pulls between two tiles, or within one if they are the same.
  void (*pair_tiles)(const AllPairs& bodies, Tile own, Tile other);

  Box (*box_of)(const Body* bodies, std::size_t count);

  /// Writes the Morton numbers of their cells in a square of 2^levels cells a side, up to 16.
  void (*morton)(const Body* bodies, std::size_t count, Vec2 corner, float side, unsigned levels,
                 std::uint8_t* cells);

  /// Each writes the results of up to kGroupBodies neighbours. `depth` writes to ax the sum of mass
  /// over softened distance, to which a softened body adds its own.
  void (*pull)(const Walk& walk, Tile group);
  void (*depth)(const Walk& walk, Tile group);
};

GravityKernels gravity_kernels(Simd cap);

}  // namespace mote
