// The canvas: the live effect, the camera on it, and the tools of the pointer.
#pragma once

#include <optional>

#include "editor/ui/handles.hpp"
#include "editor/ui/session.hpp"

namespace mote::editor {

class Viewport {
 public:
  enum class Backdrop { scene, black, grey, white, checks };

  explicit Viewport(Session& session) : session_(session) {}

  void show_toolbar(Area area);

  /// Moves time on, and draws. A `clean` view has no frame and no handles.
  void show(Area area, bool clean);

  /// Makes the next frame draw afresh, after something else has used the renderer.
  void invalidate() { view_ = {}; }

  void fit() { fitted_ = true; }
  void next_backdrop();

  bool handles = true;
  bool wants_clean_view = false;

 private:
  void set_zoom(float zoom);
  void aim(Area area, bool clean);
  void navigate();
  void render(Area area);
  void paint_frame(Area area) const;
  void use_handles();
  void use_tool(bool hovered);
  void follow_pointer(Pair pointer);
  void use_sling();

  Session& session_;
  Surface surface_;
  Camera camera_;
  bool fitted_ = true;
  Backdrop backdrop_ = Backdrop::scene;

  // What the surface shows.
  Rect view_;
  Backdrop drawn_backdrop_ = Backdrop::scene;
  std::uint64_t drawn_moment_ = 0;

  std::optional<Grip> held_;
  ImVec2 hold_offset_;
  std::optional<Pair> led_to_;  ///< Where the pointer has put one emitter.
};

}  // namespace mote::editor
