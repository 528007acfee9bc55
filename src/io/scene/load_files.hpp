#pragma once

#include "binding/file_context.hpp"
#include "effect_data.hpp"
#include "named_file.hpp"

namespace mote::scene {

/// Fills in the members marked "loaded". What rests on a value that is at fault is left out.
void load_files(EffectData& effect, const Folder& folder, FileContext& context);

}  // namespace mote::scene
