#pragma once

#include "base/buffer.hpp"
#include "render/list/drawn_effect.hpp"
#include "render/list/link_kernel.hpp"

namespace mote::render {

/// Appends an arrow for each particle of the emitters that have `arrows`: a square and a ribbon.
void add_arrows(const DrawnEffect& drawn, LocateKernel locate, Vector<Quad>& quads);

}  // namespace mote::render
