#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Writes "PATH=VALUE" into the tree, giving `location` to all that it adds. Throws Error if it
/// cannot; whether the key and the value are sound is left to the binder.
void apply_setting(Node& root, std::string_view setting, SourceLocation location);

}  // namespace mote::scene
