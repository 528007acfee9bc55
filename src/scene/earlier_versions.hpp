// The texts that built-in scenes had in earlier releases, which old snapshots refer to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mote/diagnostic.hpp"
#include "scene/loaders.hpp"

namespace mote::scene {

/// If `result` was just read from the `text` of a built-in scene that 0.1 had too, lets
/// World::restore() load that version with the same settings. `loaders` must outlive the effect.
LoadResult with_earlier_version(LoadResult result, std::string_view text,
                                const std::vector<std::string>& settings, const Loaders& loaders);

}  // namespace mote::scene
