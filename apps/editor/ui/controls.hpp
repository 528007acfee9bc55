// The control for each type of value in the schema.
#pragma once

#include "editor/ui/session.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

/// Shows a key that is no table, so wide, and sets it if the user changes it. A curve or a gradient
/// goes on across the line below.
void show_control(Session& session, const Path& path, const Key& key, float width);

/// Asks for the file of a key.
void browse_for(Session& session, const Path& path);

}  // namespace mote::editor
