// The editor for curves and gradients.
#pragma once

#include <string_view>

#include "edit/stops.hpp"
#include "editor/session.hpp"

namespace mote::editor {

/// Shows the presets and the ease in `width`. If there are stops, their box follows in the rows
/// below, with the fields of the selected one. Returns true if it changed the curve.
bool curve_editor(Session& session, const Key& key, edit::StopList& curve, float width,
                  std::string_view unset);

}  // namespace mote::editor
