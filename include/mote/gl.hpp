// Draws with OpenGL 3.3, OpenGL ES 3.0 or WebGL 2. It is the target mote::gl, which needs no GL
// header or library of its own.
//
//   mote::GlRenderer renderer(SDL_GL_GetProcAddress);
//   list.collect(world);   // every frame
//   renderer.draw(list, {0, 0, 1280, 720});
//
// The pictures are those of <mote/film.hpp>, to within the GPU's rounding.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "mote/api.h"
#include "mote/draw_list.hpp"
#include "mote/effect.hpp"

namespace mote {

class World;

struct ShotOptions {
  /// What fills the viewport. With none, the canvas is scaled evenly to fit, and centred.
  std::optional<Rect> view{};

  /// Draws on (0, 0, 0, 0) instead of the canvas's background, like FilmOptions::transparent.
  bool transparent = false;
};

/// The context that it was made in must be current for every call, and when it is destroyed.
///
/// It draws into the framebuffer and viewport that it finds. It heeds no other state, not even the
/// scissor, and leaves all state as it was. Colours are blended and written as they are, with no
/// conversion to or from sRGB, unless an ES framebuffer insists on one. Transform feedback must not
/// be active, nor the current program be one that was deleted.
class MOTE_API GlRenderer {
 public:
  /// `get_proc_address` gives the GL function of a name, or null; it is not kept. Throws
  /// std::runtime_error if no context is current, the GL is too old, or it refuses the shaders.
  explicit GlRenderer(const std::function<void*(const char* name)>& get_proc_address);
  ~GlRenderer();
  /// A renderer that was moved from may only be assigned to or destroyed.
  GlRenderer(GlRenderer&& other) noexcept;
  GlRenderer& operator=(GlRenderer&& other) noexcept;

  /// Draws the list over what is there, with `view` stretched over the viewport, in one call for
  /// each batch. The atlas is uploaded whenever it differs from the last one drawn. Throws
  /// std::invalid_argument if the view has no area or is not finite, and std::runtime_error if the
  /// atlas is larger than the GL's textures can be.
  void draw(const DrawList& list, const Rect& view);

  /// Like Film::shoot(): advances the world to `time`, and replaces the viewport with the canvas's
  /// background, the afterimage and the world. The afterimage is stamped every 1/60 s of the
  /// world's time, so one call may advance the world several times. It starts afresh when time goes
  /// backward or the viewport changes size. Throws as draw() does, and std::invalid_argument if the
  /// time is negative or not finite, or the canvas's size or fade is out of range.
  void shoot(World& world, const Canvas& canvas, double time, const ShotOptions& options = {});

  /// Forgets the afterimage, as for a change of scene.
  void wipe();

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
