#pragma once

#include <filesystem>
#include <vector>

#include "effect_data.hpp"
#include "validate.hpp"

namespace mote::scene {

/// Fills in the members marked "loaded", from files relative to `folder`. What rests on one of the
/// `bad` values is left out. A problem in a file lies on the key that names it.
std::vector<Problem> load_files(EffectData& effect, const std::filesystem::path& folder,
                                const std::vector<Path>& bad);

}  // namespace mote::scene
