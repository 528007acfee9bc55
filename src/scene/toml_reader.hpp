#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Throws Error at the first syntax error.
Node read_toml(std::string_view text);

}  // namespace mote::scene
