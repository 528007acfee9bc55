// The vector loops behind links and labels.
#pragma once

#include "interact/neighbors/grid_kernel.hpp"
#include "mote/draw_list.hpp"
#include "sim/kernels.hpp"
#include "sim/roster.hpp"

namespace mote {

/// A block's particles at the time that is drawn.
struct Whereabouts {
  SlotFloats x, y;
  SlotFloats radius;   ///< Negative for those not yet born or already dead.
  SlotFloats opacity;  ///< What `alpha_over_life` leaves.
};

using LocateKernel = void (*)(const EmitterPlan& plan, const Surroundings& world,
                              const Block& block, float steps_back, Whereabouts& found);

struct LineStyle {
  float width;
  float fading;         ///< The share of the opacity that each pixel of length takes.
  std::uint32_t color;  ///< Not premultiplied.
};

/// Writes a quad for each pair. `opacity` is that of the ends, or null if all are opaque.
using LineKernel = void (*)(const LineStyle& style, const Discs& ends, const float* opacity,
                            const PairBatch& pairs, Quad* to);

LocateKernel locate_kernel(Simd cap);
LineKernel line_kernel(Simd cap);

}  // namespace mote
