// The kernels for links and labels.
#pragma once

#include "interact/neighbors/grid_kernel.hpp"
#include "mote/draw_list.hpp"
#include "render/list/quad_kernel.hpp"

namespace mote::render {

/// A block's particles at the time that is drawn.
struct InterpolatedParticles {
  SlotFloats x, y;
  SlotFloats radius;   ///< Negative if the particle is not yet born or already dead.
  SlotFloats opacity;  ///< The value of `alpha_over_life`.
};

using LocateKernel = void (*)(const EmitterParams& params, const KernelContext& context,
                              const Block& block, float steps_back, InterpolatedParticles& found);

struct LineStyle {
  float width;
  /// The fraction of the opacity that is lost for each pixel of length.
  float fade_per_pixel;
  std::uint32_t color;  ///< Not premultiplied.
};

/// Writes a quad for each pair. `opacity` is that of the ends, or null if all are opaque.
using LineKernel = void (*)(const LineStyle& style, const interact::Discs& ends,
                            const float* opacity, const interact::PairBatch& pairs, Quad* to);

LocateKernel locate_kernel(Simd cap);
LineKernel line_kernel(Simd cap);

}  // namespace mote::render
