// Leaves out the quads that lie outside a view.
#pragma once

#include <cstddef>
#include <vector>

#include "mote/draw_list.hpp"
#include "mote/execution.hpp"

namespace mote {

/// Moves the quads that may touch `view` to the front, in order, and returns how many they are. A
/// ribbon stays or goes whole. The batches, which must cover the quads, are made to fit.
using CullKernel = std::size_t (*)(Quad* quads, std::vector<Batch>& batches, const Rect& view,
                                   float zoom);

CullKernel cull_kernel(Simd cap);

}  // namespace mote
