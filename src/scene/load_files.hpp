#pragma once

#include "effect/binding/file_context.hpp"
#include "effect/effect_data.hpp"
#include "scene/named_file.hpp"

namespace mote::scene {

/// Fills in the members marked "loaded". What rests on a value that is at fault is left out.
void load_files(EffectData& effect, const Folder& folder, FileContext& context);

}  // namespace mote::scene
