// One animation's row in the timeline, and the popups in which its keyframes are typed.
#pragma once

#include "editor/tracks.hpp"

namespace mote::editor {

/// `animation` is an entry of an `animate` list. One that is over a parameter has its own axis.
void show_keyframe_row(Session& session, const Path& animation, const TimeAxis& time_axis);

}  // namespace mote::editor
