#include "render/gl/ping_pong_targets.hpp"

#include <utility>

#include "render/common/constants.hpp"
#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {

PingPongTargets::PingPongTargets(const Api& gl)
    : gl_(gl),
      program_(gl, {}, {kFadeVertexShader}, {kFadeFragmentShader}),
      background_(program_.uniform("background")),
      fading_(program_.uniform("fading")),
      origin_(program_.uniform("origin")),
      vertex_array_(gl.GenVertexArrays, gl.DeleteVertexArrays),
      targets_{RenderTarget(gl), RenderTarget(gl)} {}

void PingPongTargets::clear(const StateGuard& state, Color background) const {
  fade_pass(state, back(), background, 0);
}

// Without high range, a normalised format is preferred: it clips additive colour as the CPU does.
void PingPongTargets::prepare(StateGuard& state, Viewport size, bool high_range, Color background,
                              bool restart) {
  const bool range_changed = std::exchange(high_range_, high_range) != high_range;
  for (RenderTarget& target : targets_) {
    if (range_changed) target.forget_size();
    restart = target.resize(state, "the afterimage", size.width, size.height,
                            {high_range ? kHalfFloatFormat : kRgba16Format, kHalfFloatFormat}) ||
              restart;
  }
  if (!restart) return;
  front().bind(state);
  clear(state, background);
}

void PingPongTargets::fade(StateGuard& state, Color background, double amount) const {
  back().bind(state);
  fade_pass(state, front(), background, static_cast<float>(1 - amount));
}

void PingPongTargets::present(StateGuard& state) const {
  state.restore_target();
  fade_pass(state, back(), {0, 0, 0, 0}, 1);
}

void PingPongTargets::fade_pass(const StateGuard& state, const RenderTarget& source,
                                Color background, float keep) const {
  // Storing a value v in the target may change it by step + v * relative_step.
  const Enum format = keep < 1 ? source.format() : 0;
  const float step = format == kRgba16 ? 1.F / 65535 : format == kRgba8 ? 1.F / 255 : 0;
  const float relative_step = format == kRgba16f ? 0x1p-10F : 0;
  const Viewport viewport = state.viewport();
  program_.use();
  source.texture().bind(0);
  set_color(gl_, background_, background);
  gl_.Uniform4f(fading_, keep, step, relative_step, high_range_ ? kMaxLight : 1);
  gl_.Uniform4f(origin_, static_cast<float>(viewport.x), static_cast<float>(viewport.y), 0, 0);
  state.disable_blending();
  gl_.BindVertexArray(vertex_array_.name());
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

}  // namespace mote::render::gl
