// The control for each type of value in the schema.
#pragma once

#include "editor/session.hpp"
#include "effect/schema.hpp"

namespace mote::editor {

/// Shows the control for a non-table key, and sets the key when the user changes it. A curve or a
/// gradient also takes the rows below.
void show_control(Session& session, const Path& path, const Key& key, float width);

/// Opens a file dialog for a key that names a file.
void browse_for(Session& session, const Path& path);

}  // namespace mote::editor
