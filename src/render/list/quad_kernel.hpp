#pragma once

#include <cstddef>

#include "mote/draw_list.hpp"
#include "sim/kernels.hpp"

namespace mote {

/// Linked blocks of one stream, and where their quads go.
struct QuadJob {
  const EmitterPlan* plan;
  Surroundings world;
  const Block* first;
  std::size_t blocks;
  std::size_t first_quad;
  std::size_t quads;
};

/// How many quads a block gives when drawn `steps_back` before the last step's end. Within the step
/// that includes the particles that died in it; those not yet born, or already dead, come out
/// empty.
inline std::size_t quads_in(const Block& block, float steps_back) {
  return std::size_t{block.live} + (steps_back > 0 ? block.fallen : 0U);
}

struct QuadTarget {
  Quad* list;  ///< Aligned to a cache line.
  float steps_back;
  bool bypass_cache;  ///< For a list that the cache could not hold anyway.
};

/// Writes the job's own quads, and nothing else.
using QuadKernel = void (*)(const QuadJob& job, const QuadTarget& target);

QuadKernel quad_kernel(Simd cap);

/// The quads of one ribbon: its head, and one for each past place.
inline std::size_t sections_in(const TrailPlan& trail) { return trail.nodes + 1; }

struct RibbonKernels {
  QuadKernel of_living;
  QuadKernel of_remains;
};

RibbonKernels ribbon_kernels(Simd cap);

}  // namespace mote
