// What an effect's looks ask of a renderer.
#pragma once

#include <string_view>

#include "effect/effect_data.hpp"

namespace mote {

/// Whether the emitter's quads need Material::shaded, and whether its trails do.
bool needs_shading(const EffectData& effect, const Emitter& emitter);
bool trail_needs_shading(const EffectData& effect, const Emitter& emitter);

/// Whether the effect has light that 8 bits cannot hold.
bool needs_high_range(const EffectData& effect);

Post to_post(const PostData& data);

/// The middle and the length of an emitter's `arc`, in turns.
Pair arc_in_turns(const Emitter& emitter);

/// The built-in textures of version 0.1 take precedence over a user's image of the same name. The
/// later ones give way to it.
bool is_reserved_texture(std::string_view name);

}  // namespace mote
