#pragma once

#include "effect/binding/load_context.hpp"
#include "effect/effect_data.hpp"
#include "files/files.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// Fills in the members marked "loaded", except those that depend on an invalid value.
void load_files(EffectData& effect, const files::Folder& folder, const Loaders& loaders,
                binding::LoadContext& context);

/// The part of that for a palette which names a file.
void load_palette(ColorTable& table, const files::Folder& folder, const Loaders& loaders,
                  binding::LoadContext& context);

}  // namespace mote::scene
