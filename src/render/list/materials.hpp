// Culling for a draw list that has materials.
#pragma once

#include <vector>

#include "render/list/cull_kernel.hpp"

namespace mote::render {

/// Like `cull`, but keeps the batches apart, and the drops of a liquid that reach into the view.
std::size_t cull_with_materials(CullKernel cull, Quad* quads, std::vector<Batch>& batches,
                                std::vector<Material>& materials, std::vector<Batch>& scratch,
                                const Rect& view, float zoom);

}  // namespace mote::render
