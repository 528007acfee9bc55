#pragma once

#include "effect/binding/tree.hpp"
#include "effect/schema_tree.hpp"

namespace mote::binding {

/// Writes out the short forms, so that what follows knows only the long ones: `shape = "ring"`
/// becomes a table, and a lone table where a list of them belongs becomes a list of one.
void expand_shorthand(Node& table, const SchemaNode& outline);

}  // namespace mote::binding
