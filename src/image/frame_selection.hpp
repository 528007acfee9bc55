#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "image/atlas.hpp"

namespace mote::image {

/// Returns the frame indices, in playback order, of the animation with this name, or else of the
/// frames that match it as a glob. An empty pattern selects all. Throws Error if there are none.
std::vector<std::size_t> select_frames(const AtlasFile& atlas, std::string_view pattern);

}  // namespace mote::image
