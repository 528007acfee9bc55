#pragma once

#include "effect/binding/tree.hpp"
#include "effect/schema_tree.hpp"

namespace mote::binding {

/// Expands the short forms, so that later stages see only the long ones: `shape = "ring"` becomes a
/// table, and a single table where a list is expected becomes a list of one.
void expand_shorthand(Node& table, const SchemaNode& schema);

}  // namespace mote::binding
