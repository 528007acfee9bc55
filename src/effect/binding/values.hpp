#pragma once

#include "effect/binding/tree.hpp"
#include "effect/schema.hpp"

namespace mote::binding {

/// Stores a value in the slot of a key that is not a table. Returns what is wrong with its form, as
/// faults that still lack their key; its limits are left to validate().
Errors read_value(const Node& node, const Key& key);

}  // namespace mote::binding
