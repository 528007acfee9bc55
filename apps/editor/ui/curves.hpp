// Editors for curves and gradients. Each gives true if it has changed the stops.
#pragma once

#include "effect/schema.hpp"

namespace mote::editor {

/// There must be a stop. A click adds one, a drag moves it, and a right click removes it.
bool stops_editor(Curve& curve, float width, const Limits& limits);
bool stops_editor(Gradient& gradient, float width, const Limits& limits);

/// The contents of a popup.
bool stops_presets(Curve& curve);
bool stops_presets(Gradient& gradient);

}  // namespace mote::editor
