#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Writes "PATH=VALUE" into the tree, and gives `location` to the nodes that it adds. Throws Error
/// if the path cannot be resolved. The binder validates the key and the value.
void apply_setting(Node& root, std::string_view setting, SourceLocation location);

}  // namespace mote::scene
