#pragma once

#include "effect/binding/tree.hpp"
#include "effect/schema.hpp"

namespace mote::binding {

/// Stores a value in the slot of a key that is not a table. Returns type errors, with their `key`
/// left empty. validate() checks the limits.
Errors read_value(const Node& node, const Key& key);

}  // namespace mote::binding
