// The colour picker.
#pragma once

#include "editor/session.hpp"

namespace mote::editor {

inline constexpr float kColorPickerWidth = 286;

/// Shows the picker, inside an open popup. Returns whether the colour changed.
bool color_picker(Session& session, Color& color);

}  // namespace mote::editor
