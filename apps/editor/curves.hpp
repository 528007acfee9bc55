// Editors for curves and gradients. Each returns true if it changed the stops.
#pragma once

#include "effect/schema.hpp"

namespace mote::editor {

/// There must be at least one stop. A click adds one, a drag moves it, and a right click removes
/// it.
bool stops_editor(Curve& curve, float width, const Limits& limits);
bool stops_editor(Gradient& gradient, float width, const Limits& limits);

/// Lists the presets, inside an open popup.
bool show_presets(Curve& curve);
bool show_presets(Gradient& gradient);

}  // namespace mote::editor
