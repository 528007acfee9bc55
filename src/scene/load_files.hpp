#pragma once

#include "effect/binding/load_context.hpp"
#include "effect/effect_data.hpp"
#include "files/files.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Fills in the members marked "loaded". What rests on a value that is at fault is left out.
void load_files(EffectData& effect, const files::Folder& folder, const Loaders& loaders,
                binding::LoadContext& context);

}  // namespace mote::scene
