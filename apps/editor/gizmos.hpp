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

struct Gizmo {
  enum class Icon { emitter, field, collider, knob };

  Path entry;
  ImVec2 at;
  Icon icon = Icon::knob;
  ImU32 color = kAccent;
  const char* help = "";
  bool affects_live = true;  ///< Dragging it affects particles that are already alive.

  /// Sets the keys for the gizmo's new position in the window.
  std::function<void(edit::SceneText& text, ImVec2 to)> drag{};
};

/// Draws the outlines of the selection, and returns the gizmos of the whole scene in drawing order.
std::vector<Gizmo> build_gizmos(const Session& session, const Camera& camera);

void draw_gizmo(const Gizmo& gizmo, bool selected, bool hot);
void draw_arrow(ImVec2 from, ImVec2 to, ImU32 color);

}  // namespace mote::editor
