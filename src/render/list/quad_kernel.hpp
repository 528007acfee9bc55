// The kernels that turn blocks of particles into quads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"
#include "sim/kernel/context.hpp"
#include "sim/motion/move_kernel.hpp"

namespace mote::render {

using namespace sim;  // the draw list reads the simulation's storage directly

/// Linked blocks of one emitter, and where their quads go.
struct QuadJob {
  const EmitterParams* params;
  KernelContext context;
  std::uint32_t first_frame;  ///< The atlas frame of the effect's first image.
  const Block* first;
  CatchUpKernel catch_up;
  bool dead_trails;  ///< Whether the blocks hold the trails of particles that have died.
  std::size_t blocks = 0;
  std::size_t first_quad = 0;
  std::size_t quads = 0;
};

/// The particle that a quad of a styled emitter was made from.
struct QuadSource {
  std::uint32_t seed;
  std::uint32_t instance;
  float age;  ///< In steps. It is negative if the particle is absent at the time that is drawn.
  float y;
};

struct QuadTarget {
  Quad* list;  ///< Aligned to a cache line.
  /// From the end of the last step to the time that is drawn. Unless it is 0, the particles that
  /// died in that step have quads too. Those that are not yet born, or already dead, are empty.
  float steps_back;
  float zoom;
  bool bypass_cache;  ///< Use non-temporal stores, for a list that the cache could not hold.
  // For an emitter with kStyled, parallel to `list`, which then need not be aligned.
  QuadDetail* details = nullptr;
  QuadSource* sources = nullptr;
};

/// Writes the job's own quads, and nothing else.
using QuadKernel = void (*)(const QuadJob& job, const QuadTarget& target);

QuadKernel quad_kernel(Simd cap);

struct TrailKernels {
  /// Returns the quads that `write` will write. If `of_each` is given, it gets those of each trail.
  std::size_t (*count)(const QuadJob& job, const QuadTarget& target, std::uint32_t* of_each);
  QuadKernel write;
};

TrailKernels trail_kernels(Simd cap);

}  // namespace mote::render
