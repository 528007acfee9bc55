#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "image/atlas.hpp"

namespace mote::image {

/// The indices, in the order of play, of the animation with this name or else of the frames that
/// match it as a glob. An empty pattern takes all. Throws std::runtime_error if there are none.
std::vector<std::size_t> select_frames(const AtlasFile& atlas, std::string_view pattern);

}  // namespace mote::image
