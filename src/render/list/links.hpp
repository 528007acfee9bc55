// The lines between linked particles. The pairs are found anew at the time that is drawn, so the
// world need not store them, and links without a spring cost the step nothing.
#pragma once

#include "base/buffer.hpp"
#include "interact/neighbors/wrapping.hpp"
#include "render/list/drawn_effect.hpp"
#include "render/list/link_kernel.hpp"
#include "sim/solvers/body_gather.hpp"

namespace mote::render {

class LinkDrawer {
 public:
  explicit LinkDrawer(Simd cap)
      : locate_(locate_kernel(cap)), write_(line_kernel(cap)), grid_(cap) {}

  /// Appends a quad for each link of each instance. They belong to the lowest linked layer.
  void add(const DrawnEffect& drawn, Vector<Quad>& quads);

 private:
  LocateKernel locate_;
  LineKernel write_;
  BodyGather bodies_;
  interact::Grid grid_;
  interact::EdgePairs edges_;
};

}  // namespace mote::render
