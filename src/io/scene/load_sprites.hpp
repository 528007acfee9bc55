#pragma once

#include "effect_data.hpp"
#include "file_context.hpp"

namespace mote::scene {

/// Adds the frames of every sprite to the effect's images. Afterward an emitter has a sprite if
/// it draws one, and then draws either `sprite` or `streak`.
void load_sprites(EffectData& effect, FileContext& context);

}  // namespace mote::scene
