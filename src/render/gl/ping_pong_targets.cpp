#include "render/gl/ping_pong_targets.hpp"

#include <cstdint>
#include <stdexcept>

#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {

// Normalised integer formats are preferred, because they clamp additive colour as the CPU does.
PingPongTargets::PingPongTargets(const Api& gl, StateGuard& state)
    : gl_(gl),
      program_(gl, "", kFadeVertexShader, kFadeFragmentShader),
      background_(program_.uniform("background")),
      fading_(program_.uniform("fading")),
      origin_(program_.uniform("origin")),
      vertex_array_(gl.GenVertexArrays, gl.DeleteVertexArrays),
      targets_{Target(gl), Target(gl)} {
  if (gl.has_norm16() && try_format(state, {{kRgba16, kRgba, kUnsignedShort}, 1.F / 65535, 0}))
    return;
  if (gl.has_half_float() && try_format(state, {{kRgba16f, kRgba, kHalfFloat}, 0, 0x1p-10F}))
    return;
  if (try_format(state, {kRgba8Format, 1.F / 255, 0})) return;
  throw std::runtime_error("this GL cannot draw on a texture");
}

bool PingPongTargets::try_format(StateGuard& state, const Precision& precision) {
  precision_ = precision;
  bool complete = true;
  for (const Target& target : targets_) {
    target.texture.upload("the afterimage", precision.format, viewport_.width, viewport_.height,
                          nullptr);
    state.bind_target(target.framebuffer.name(), viewport_);
    gl_.FramebufferTexture2D(kDrawFramebuffer, kColorAttachment0, kTexture2D, target.texture.name(),
                             0);
    complete = complete && gl_.CheckFramebufferStatus(kDrawFramebuffer) == kFramebufferComplete;
  }
  return complete;
}

void PingPongTargets::clear(const StateGuard& state, Color background) const {
  fade_pass(state, back(), background, 0);
}

void PingPongTargets::prepare(StateGuard& state, Color background, bool restart) {
  const Viewport wanted = state.saved_viewport();
  if (wanted.width != viewport_.width || wanted.height != viewport_.height) {
    for (const Target& target : targets_) {
      target.texture.upload("the afterimage", precision_.format, wanted.width, wanted.height,
                            nullptr);
    }
    viewport_ = {0, 0, wanted.width, wanted.height};
    restart = true;
  }
  if (!restart) return;
  state.bind_target(front().framebuffer.name(), viewport_);
  clear(state, background);
}

void PingPongTargets::fade(StateGuard& state, Color background, double amount) const {
  state.bind_target(back().framebuffer.name(), viewport_);
  fade_pass(state, front(), background, static_cast<float>(1 - amount));
}

void PingPongTargets::present(StateGuard& state) const {
  state.restore_target();
  fade_pass(state, back(), {0, 0, 0, 0}, 1);
}

void PingPongTargets::fade_pass(const StateGuard& state, const Target& source, Color background,
                                float keep) const {
  const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
  const float step_scale = keep < 1 ? 1 : 0;
  const Viewport viewport = state.viewport();
  program_.use();
  source.texture.bind(0);
  gl_.Uniform4f(background_, unit(background.r), unit(background.g), unit(background.b),
                unit(background.a));
  gl_.Uniform4f(fading_, keep, precision_.step * step_scale, precision_.relative_step * step_scale,
                0);
  gl_.Uniform4f(origin_, static_cast<float>(viewport.x), static_cast<float>(viewport.y), 0, 0);
  state.disable_blending();
  gl_.BindVertexArray(vertex_array_.name());
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

}  // namespace mote::render::gl
