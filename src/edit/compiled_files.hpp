// Gives a compiled effect its files back, so that it can be edited as a scene.
#pragma once

#include <string>

#include "edit/asset_files.hpp"
#include "effect/effect_data.hpp"

namespace mote::edit {

/// Returns the effect's own images as PNG files and its rows as CSV files, with names that begin
/// with `stem`, and changes its keys to name them. Atlas frames become a grid. A font cannot be
/// recovered from its glyphs, so texts get the default one.
Files extract_files(EffectData& effect, const std::string& stem);

}  // namespace mote::edit
