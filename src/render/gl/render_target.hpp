#pragma once

#include <initializer_list>

#include "render/gl/api.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// A texture that can be drawn on.
class RenderTarget {
 public:
  explicit RenderTarget(const Api& gl)
      : gl_(gl), texture_(gl), framebuffer_(gl.GenFramebuffers, gl.DeleteFramebuffers) {}

  /// Gives it this size, unless it has it already, in the first of the formats that the GL can draw
  /// on, or else in 8 bits. Its contents and the bound target are then unspecified. Returns whether
  /// it changed. Throws std::runtime_error, with `what` in the message, if it is too large.
  bool resize(StateGuard& state, const char* what, int width, int height,
              std::initializer_list<TexelFormat> formats);

  /// Makes the next resize() choose a format anew.
  void forget_size() { viewport_ = {}; }

  /// Makes it the target of drawing.
  void bind(StateGuard& state) const { state.bind_target(framebuffer_.name(), viewport_); }
  void bind_and_clear(StateGuard& state) const;

  [[nodiscard]] const Texture& texture() const { return texture_; }
  [[nodiscard]] Viewport viewport() const { return viewport_; }
  [[nodiscard]] Enum format() const { return format_; }

 private:
  bool try_format(StateGuard& state, const char* what, Viewport size, TexelFormat format);

  const Api& gl_;
  Texture texture_;
  Object framebuffer_;
  Viewport viewport_;
  Enum format_ = 0;
};

}  // namespace mote::render::gl
