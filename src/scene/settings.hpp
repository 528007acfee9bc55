#pragma once

#include <string_view>

#include "effect/binding/tree.hpp"

namespace mote::scene {

/// Writes "PATH=VALUE" into the tree, giving `place` to all that it adds. Throws Refusal if it
/// cannot; whether the key and the value are sound is left to the binder.
void apply_setting(Node& root, std::string_view setting, Place place);

}  // namespace mote::scene
