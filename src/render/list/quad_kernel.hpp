// The kernels that turn blocks of particles into quads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"

namespace mote::render {

using namespace sim;  // the draw list reads the simulation's storage directly

/// Linked blocks of one emitter, and where their quads go.
struct QuadJob {
  const EmitterParams* params;
  KernelContext context;
  std::uint32_t first_frame;  ///< The atlas frame of the effect's first image.
  const Block* first;
  std::size_t blocks;
  std::size_t first_quad;
  std::size_t quads;
};

struct QuadTarget {
  Quad* list;  ///< Aligned to a cache line.
  /// From the end of the last step to the time that is drawn. Unless it is 0, the particles that
  /// died in that step have quads too. Those that are not yet born, or already dead, are empty.
  float steps_back;
  bool bypass_cache;  ///< Use non-temporal stores, for a list that the cache could not hold.
};

/// Writes the job's own quads, and nothing else.
using QuadKernel = void (*)(const QuadJob& job, const QuadTarget& target);

QuadKernel quad_kernel(Simd cap);

/// The cross-sections of one trail: its head, and one for each node.
inline std::size_t section_count(const TrailParams& trail) { return trail.nodes + 1; }

struct TrailKernels {
  QuadKernel live;
  QuadKernel dead;  ///< For the trails of particles that have died.
};

TrailKernels trail_kernels(Simd cap);

}  // namespace mote::render
