// The timeline's tracks: a bar for each emitter and each path, and a row for each animation.
#pragma once

#include <cmath>

#include "editor/session.hpp"

namespace mote::editor {

inline constexpr float kTrackLabelWidth = 124;
inline constexpr float kTrackHeight = 20;
inline constexpr float kTrackIndent = 12;

/// Converts between times and the window's x.
struct TimeAxis {
  float left = 0;
  float width = 1;
  double begin = 0;
  double span = 1;

  [[nodiscard]] float to_x(double time) const {
    // Endless bars end just out of sight.
    return std::round(left + width * static_cast<float>(std::fmin((time - begin) / span, 2)));
  }
  [[nodiscard]] double to_time(float x) const { return begin + span * (x - left) / width; }

  /// Rounds to about a pixel or two, or with Shift to ten times as much.
  [[nodiscard]] double snap(double time) const;
};

/// The height that shows every row, whatever is selected.
float tracks_height(const Session& session);

void show_tracks(Session& session, const TimeAxis& axis, float height);

/// Shows a row's label, and then makes its lane the last item. Returns whether the label was
/// clicked.
bool begin_track_row(std::string_view name, float indent, ImU32 color, const TimeAxis& axis);

}  // namespace mote::editor
