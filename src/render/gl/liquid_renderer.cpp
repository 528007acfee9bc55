#include "render/gl/liquid_renderer.hpp"

#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {

LiquidRenderer::LiquidRenderer(const Api& gl)
    : gl_(gl),
      drops_(gl, {}, {kDropVertexShader}, {kDropFragmentShader}),
      surface_(gl, {}, {kFadeVertexShader}, {kLiquidFragmentShader}),
      view_(drops_.uniform("view")),
      to_clip_(drops_.uniform("to_clip")),
      opacity_(drops_.uniform("opacity")),
      origin_(surface_.uniform("origin")),
      blend_(surface_.uniform("blend")),
      targets_{RenderTarget(gl), RenderTarget(gl)} {
  surface_.use();
  gl.Uniform1i(surface_.uniform("opacities"), 1);
}

void LiquidRenderer::draw(StateGuard& state, const Batch& batch, const ViewUniforms& view,
                          const BlendFactors& factors) {
  const Name framebuffer = state.framebuffer();
  const Viewport viewport = state.viewport();
  for (RenderTarget& target : targets_) {  // with only eight bits, the edge wavers a little
    target.resize(state, "a liquid's field", viewport.width, viewport.height,
                  {kRgba16Format, kHalfFloatFormat});
  }

  drops_.use();
  gl_.Uniform4f(view_, view.corner.x, view.corner.y, view.scale, 0);
  gl_.Uniform4f(to_clip_, view.to_clip.x, view.to_clip.y, -1, view.up);
  state.blend(kOverFactors);
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    targets_[i].bind_and_clear(state);
    gl_.Uniform1i(opacity_, static_cast<int>(i));
    gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, static_cast<int>(batch.count));
  }

  state.bind_target(framebuffer, viewport);
  surface_.use();
  targets_[0].texture().bind(0);
  targets_[1].texture().bind(1);
  gl_.Uniform4f(origin_, static_cast<float>(viewport.x), static_cast<float>(viewport.y),
                1 / view.per_window_pixel.x, 1 / view.per_window_pixel.y);
  gl_.Uniform1i(blend_, static_cast<int>(batch.blend));
  state.blend(factors);
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

}  // namespace mote::render::gl
