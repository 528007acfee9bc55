#pragma once

#include <string_view>

#include "scene/tree.hpp"

namespace mote::scene {

/// Writes "PATH=VALUE" into the tree, in place of any animation of that key, and gives `location`
/// to the nodes that it adds. Returns the key, or nothing for a variant or a parameter. Throws
/// Error if the path cannot be resolved. The binder validates the key and the value.
Path apply_setting(Node& root, std::string_view setting, SourceLocation location);

}  // namespace mote::scene
