#pragma once

#include <vector>

#include "effect/binding/tree.hpp"
#include "effect/schema.hpp"

namespace mote::binding {

/// Stores a value in the slot of a key that is not a table. Returns type errors, whose `key` is
/// what follows that key's path, if anything. validate() checks the limits.
///
/// A "$name" stands for the default of one of `parameters`. `operands` gets the components of the
/// value, which tell where that was so.
Errors read_value(const Node& node, const Key& key, const Parameters& parameters,
                  std::vector<Operand>& operands);

/// Reads the `keys` of an animation of `key`, and leaves the first one's value in its slot.
Errors read_keyframes(const Node& node, const Key& key, const Parameters& parameters,
                      Keyframes& keyframes);

}  // namespace mote::binding
