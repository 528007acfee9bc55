// The viewport: the live effect, its camera and the pointer tools.
#pragma once

#include <optional>

#include "editor/gizmos.hpp"
#include "editor/session.hpp"

namespace mote::editor {

class Viewport {
 public:
  explicit Viewport(Session& session) : session_(session) {}

  void show_toolbar(PanelRect area);

  /// Advances time and draws. With `panels_hidden` there is no border and there are no gizmos.
  void show(PanelRect area, bool panels_hidden);

  /// Forces a redraw, after something else has used the renderer.
  void invalidate() { view_ = {}; }

  void fit() { fitted_ = true; }

  bool handles = true;
  bool as_exported = false;  ///< The export's frames are shown in its place.
  bool wants_panels_hidden = false;

 private:
  void set_zoom(float zoom);
  void fit_camera(PanelRect area, bool panels_hidden);
  void navigate();
  [[nodiscard]] PanelRect backdrop_rect() const;
  void show_backdrop(PanelRect area) const;
  void draw_on_image(PanelRect area, const Canvas& canvas);
  void render(PanelRect area);
  void draw_canvas_border(PanelRect area) const;
  void use_handles();
  void use_tool(bool hovered);
  void follow_pointer(Pair pointer);
  void use_fling();

  Session& session_;
  RenderTexture texture_;
  Camera camera_;
  bool fitted_ = true;
  DrawList list_;  ///< For drawing straight onto a backdrop image.

  // What the texture shows.
  Rect view_;
  int drawn_backdrop_ = 0;
  std::uint64_t drawn_version_ = 0;

  std::optional<Gizmo> held_;
  ImVec2 hold_offset_;
  std::optional<Pair> emitter_dragged_to_;  ///< Where the Emit tool has moved one emitter.
};

}  // namespace mote::editor
