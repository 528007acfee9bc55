// The scene's parameters and its menu of variants, below the outliner's lists.
#pragma once

#include "editor/session.hpp"

namespace mote::editor {

void show_parameters(Session& session);

}  // namespace mote::editor
