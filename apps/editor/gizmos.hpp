// Gizmos: the handles that can be dragged on the canvas.
#pragma once

#include <functional>
#include <vector>

#include "editor/session.hpp"
#include "effect/effect_data.hpp"

namespace mote::editor {

/// Converts between world and window coordinates.
struct Camera {
  ImVec2 middle;  ///< The centre of the view, in window coordinates.
  Pair centre;    ///< The centre of the view, in world coordinates.
  float zoom = 1;

  [[nodiscard]] ImVec2 to_screen(Pair position) const {
    return middle + ImVec2(static_cast<float>(position.x - centre.x),
                           static_cast<float>(position.y - centre.y)) *
                        zoom;
  }
  [[nodiscard]] Pair to_world(ImVec2 point) const {
    return {centre.x + (point.x - middle.x) / zoom, centre.y + (point.y - middle.y) / zoom};
  }
};

/// Converts between the window and the space of a shape's own points.
struct LocalFrame {
  ImVec2 centre;
  ImVec2 axis;  ///< Its length is the zoom.

  [[nodiscard]] ImVec2 to_screen(Pair point) const {
    return centre + axis * static_cast<float>(point.x) +
           ImVec2(-axis.y, axis.x) * static_cast<float>(point.y);
  }
  [[nodiscard]] Pair from_screen(ImVec2 point) const {
    const ImVec2 d = (point - centre) * (1 / (axis.x * axis.x + axis.y * axis.y));
    return {d.x * axis.x + d.y * axis.y, d.y * axis.x - d.x * axis.y};
  }
};

struct Gizmo {
  enum class Icon { emitter, field, collider, knob, square, midpoint };

  Path entry;
  ImVec2 at;
  Icon icon = Icon::knob;
  ImU32 color = kAccent;
  const char* help = "";
  bool affects_live = true;  ///< Dragging it affects particles that are already alive.

  /// Sets the keys for the gizmo's new position in the window.
  std::function<void(edit::HandleWriter& writer, ImVec2 to)> drag{};

  /// What a right click does, if anything.
  std::function<void(edit::HandleWriter& writer)> remove{};
};

/// Rounds to whole units, or with Shift to multiples of `coarse`.
double snapped(double value, double coarse);

/// Draws the outlines of the selection, and returns the gizmos of the whole scene in drawing order.
std::vector<Gizmo> build_gizmos(const Session& session, const Camera& camera);

void draw_gizmo(const Gizmo& gizmo, bool selected, bool hot);
void draw_arrow(ImVec2 from, ImVec2 to, ImU32 color);

}  // namespace mote::editor
