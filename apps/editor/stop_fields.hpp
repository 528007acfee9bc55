// The fields in which a point of a curve, or a keyframe, is typed.
#pragma once

#include <optional>

#include "edit/stops.hpp"
#include "editor/session.hpp"

namespace mote::editor {

/// Picks the ease of a whole curve or animation.
bool ease_field(const char* id, Ease& ease, float width);

/// Picks the ease from one stop to the next. Without its own, a stop has `inherited`.
bool ease_field(const char* id, std::optional<Ease>& ease, Ease inherited, float width);

/// The time of a stop, which stays between its neighbours.
bool time_field(edit::StopList& list, std::size_t index, float width, const NumberStyle& style);

}  // namespace mote::editor
