#pragma once

#include <string_view>

#include "effect/binding/tree.hpp"

namespace mote::scene {

/// Throws Refusal at the first syntax error.
Node read_toml(std::string_view text);

}  // namespace mote::scene
