// The lines between linked particles. They are found afresh at the time that is drawn, so the world
// need not keep them, and links without a spring cost a step nothing.
#pragma once

#include <vector>

#include "interact/neighbors/grid.hpp"
#include "render/list/link_kernel.hpp"
#include "sim/roster.hpp"
#include "sim/simulation.hpp"

namespace mote {

class LinkDrawer {
 public:
  explicit LinkDrawer(Simd cap)
      : locate_(locate_kernel(cap)), write_(line_kernel(cap)), grid_(cap) {}

  /// Appends a quad for each link of each instance.
  void add(const Simulation& simulation, const Stage& stage, float steps_back,
           std::vector<Quad>& quads);

 private:
  LocateKernel locate_;
  LineKernel write_;
  Roster roster_;
  Grid grid_;
};

}  // namespace mote
