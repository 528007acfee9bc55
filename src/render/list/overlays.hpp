// What is drawn besides the particles. Each function appends the quads of one effect.
#pragma once

#include <cstdint>
#include <vector>

#include "render/list/link_kernel.hpp"
#include "sim/state/world_state.hpp"

namespace mote::render {

/// The colliders that have a colour.
void add_colliders(const WorldState& world, const EffectRuntime& effect, std::vector<Quad>& quads);

/// `first_frame` is the atlas frame of the effect's first image.
void add_labels(const WorldState& world, const EffectRuntime& effect, std::uint32_t first_frame,
                LocateKernel locate, float steps_back, std::vector<Quad>& quads);

/// For the emitters that have a rate or a burst, and for the fields that have a position.
void add_markers(const WorldState& world, const EffectRuntime& effect, std::vector<Quad>& quads);

}  // namespace mote::render
