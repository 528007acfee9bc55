// A renderer for OpenGL 3.3, OpenGL ES 3.0 and WebGL 2. Link the target mote::gl, which needs no GL
// header or library of its own.
//
//   mote::GlRenderer renderer(SDL_GL_GetProcAddress);
//   list.collect(world);   // every frame
//   renderer.draw(list, {0, 0, 1280, 720});
//
// Its pictures match those of the software renderer in <mote/film.hpp>, up to the GPU's rounding.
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
  /// The part of the world that fills the viewport. By default the canvas is scaled uniformly to
  /// fit, and centred.
  std::optional<Rect> view{};

  /// Draws on (0, 0, 0, 0) instead of the canvas's background, like FilmOptions::transparent.
  bool transparent = false;
};

/// Draws draw lists. The GL context in which it was created must be current for every call, and
/// when it is destroyed.
///
/// It draws into the current framebuffer and viewport. It ignores all other GL state, including the
/// scissor test, and restores any state that it changes. Colours are blended and written without
/// conversion to or from sRGB, unless an ES framebuffer forces one. Transform feedback must not be
/// active, and the current program must not be flagged for deletion.
class MOTE_API GlRenderer {
 public:
  /// `get_proc_address` returns the GL function with a given name, or null. It is used only during
  /// this call. Throws std::runtime_error if no context is current, the GL is too old, or the
  /// shaders do not compile.
  explicit GlRenderer(const std::function<void*(const char* name)>& get_proc_address);
  ~GlRenderer();
  /// A renderer that was moved from may only be assigned to or destroyed.
  GlRenderer(GlRenderer&& other) noexcept;
  GlRenderer& operator=(GlRenderer&& other) noexcept;

  /// Blends the list over the framebuffer's contents, with `view` stretched over the viewport. It
  /// makes one draw call per batch, or a few for a liquid, an eraser or a distortion, and uploads
  /// the atlas whenever it differs from the last one drawn. Throws std::invalid_argument if the
  /// view has no area or is not finite, and std::runtime_error if the atlas exceeds the GL's
  /// maximum texture size.
  void draw(const DrawList& list, const Rect& view);

  /// The same with bloom, tone mapping or pixel art, such as an effect's `canvas().post`. They
  /// apply to the particles alone, which are drawn on a layer of their own. It also throws
  /// std::invalid_argument if a member of `post` is out of range.
  void draw(const DrawList& list, const Rect& view, const Post& post);

  /// A helper that plays a scene, like Film::shoot(). It advances the world to `time` seconds, and
  /// replaces the viewport's contents with the canvas's background, the afterimage and the world.
  /// The afterimage is updated every 1/60 s of the world's time, so one call may advance the world
  /// several times. It restarts when time goes backward or the viewport changes size. Throws as
  /// draw() does, and std::invalid_argument if the time is negative or not finite, or the canvas's
  /// size, scale, fade or post is out of range.
  void shoot(World& world, const Canvas& canvas, double time, const ShotOptions& options = {});

  /// Clears the afterimage, for example when the scene changes.
  void wipe();

 private:
  struct MOTE_HIDDEN Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace mote
