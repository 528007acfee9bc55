// What is drawn besides the particles. Each function appends its quads.
#pragma once

#include <vector>

#include "render/list/link_kernel.hpp"
#include "sim/simulation.hpp"

namespace mote {

void add_colliders(const Simulation& simulation, std::vector<Quad>& quads);

void add_labels(const Simulation& simulation, LocateKernel locate, float steps_back,
                std::vector<Quad>& quads);

/// For the emitters that have births of their own, and for the fields that have a place.
void add_markers(const Simulation& simulation, std::vector<Quad>& quads);

}  // namespace mote
