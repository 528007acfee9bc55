// What can be dragged on the canvas.
#pragma once

#include <functional>
#include <vector>

#include "editor/ui/session.hpp"
#include "effect/effect_data.hpp"

namespace mote::editor {

/// Between the world and the window.
struct Camera {
  ImVec2 middle;  ///< Of the view, in the window.
  Pair centre;    ///< The same, in the world.
  float zoom = 1;

  [[nodiscard]] ImVec2 to_screen(Pair place) const {
    return middle +
           ImVec2(static_cast<float>(place.x - centre.x), static_cast<float>(place.y - centre.y)) *
               zoom;
  }
  [[nodiscard]] Pair to_world(ImVec2 point) const {
    return {centre.x + (point.x - middle.x) / zoom, centre.y + (point.y - middle.y) / zoom};
  }
};

struct Grip {
  enum class Look { emitter, field, collider, knob };

  Path entry;
  ImVec2 at;
  Look look = Look::knob;
  ImU32 color = kAccent;
  const char* help = "";
  bool steers = true;  ///< Live particles can answer the change.

  /// Sets the keys for the grip's new place in the window.
  std::function<void(SceneText& text, ImVec2 to)> drag{};
};

/// Draws the outlines of the selection, and gives the grips of the whole scene, to be painted in
/// that order.
std::vector<Grip> lay_out_grips(const Session& session, const Camera& camera);

void paint_grip(const Grip& grip, bool selected, bool hot);
void paint_arrow(ImVec2 from, ImVec2 to, ImU32 color);

}  // namespace mote::editor
