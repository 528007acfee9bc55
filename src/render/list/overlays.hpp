// What is drawn besides the particles. Each function appends the quads of one effect.
#pragma once

#include "base/buffer.hpp"
#include "render/list/drawn_effect.hpp"
#include "render/list/link_kernel.hpp"

namespace mote::render {

/// The colliders that have a colour. They belong to their instance's layer, as markers do.
void add_colliders(const DrawnEffect& drawn, Vector<Quad>& quads);

void add_labels(const DrawnEffect& drawn, LocateKernel locate, Vector<Quad>& quads);

/// For the emitters that have a rate or a burst, and for the fields that have a position.
void add_markers(const DrawnEffect& drawn, Vector<Quad>& quads);

}  // namespace mote::render
