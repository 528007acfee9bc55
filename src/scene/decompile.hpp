// Turns an effect back into the tree of a scene, so that a compiled one can be changed.
#pragma once

#include "effect/effect_data.hpp"
#include "scene/tree.hpp"

namespace mote::scene {

/// Binding the tree gives the same keys again, to the bit. It leaves out those that have their
/// defaults, and all placed particles of an emitter that has a CSV file. Every node gets
/// `location`.
Node decompile(EffectData effect, SourceLocation location = {});

}  // namespace mote::scene
