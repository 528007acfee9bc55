// View culling.
#pragma once

#include <cstddef>

#include "base/buffer.hpp"
#include "mote/draw_list.hpp"
#include "mote/execution.hpp"

namespace mote::render {

/// Moves the quads that may touch `view` to the front, in order, and returns their number. A ribbon
/// is kept or dropped whole. The batches must cover the quads, and are updated.
using CullKernel = std::size_t (*)(Quad* quads, Vector<Batch>& batches, const Rect& view,
                                   float zoom);

CullKernel cull_kernel(Simd cap);

}  // namespace mote::render
