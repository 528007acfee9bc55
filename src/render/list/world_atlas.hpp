// The atlas that all the draw lists of a world share. It follows the effects that are loaded, so a
// rollback does not touch it.
#pragma once

#include <memory>

#include "render/atlas/atlas_builder.hpp"
#include "sim/world/world_data.hpp"

namespace mote::render {

/// Adds the images of newly loaded effects, sets LoadedEffect::first_frame, and returns a version
/// that stays as it is. The world's lock must be held. Throws std::length_error if they do not fit.
std::shared_ptr<const AtlasBuilder> update_atlas(sim::WorldData& world, bool with_figures);

}  // namespace mote::render
