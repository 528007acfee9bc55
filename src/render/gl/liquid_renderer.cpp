#include "render/gl/liquid_renderer.hpp"

#include <stdexcept>

#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {

LiquidRenderer::LiquidRenderer(const Api& gl)
    : gl_(gl),
      drops_(gl, "", kDropVertexShader, kDropFragmentShader),
      surface_(gl, "", kFadeVertexShader, kLiquidFragmentShader),
      view_(drops_.uniform("view")),
      to_clip_(drops_.uniform("to_clip")),
      opacity_(drops_.uniform("opacity")),
      origin_(surface_.uniform("origin")),
      blend_(surface_.uniform("blend")),
      targets_{Target(gl), Target(gl)} {
  surface_.use();
  gl.Uniform1i(surface_.uniform("opacities"), 1);
}

// Eight bits are a last resort: the edge then wavers a little.
void LiquidRenderer::resize(StateGuard& state, Viewport size) {
  const auto try_format = [&](TexelFormat format) {
    bool complete = true;
    for (const Target& target : targets_) {
      target.texture.upload("a liquid's field", format, size.width, size.height, nullptr);
      state.bind_target(target.framebuffer.name(), size);
      gl_.FramebufferTexture2D(kDrawFramebuffer, kColorAttachment0, kTexture2D,
                               target.texture.name(), 0);
      complete = complete && gl_.CheckFramebufferStatus(kDrawFramebuffer) == kFramebufferComplete;
    }
    return complete;
  };
  size_ = {};
  if (!(gl_.has_norm16() && try_format({kRgba16, kRgba, kUnsignedShort})) &&
      !(gl_.has_half_float() && try_format({kRgba16f, kRgba, kHalfFloat})) &&
      !try_format(kRgba8Format)) {
    throw std::runtime_error("this GL cannot draw on a texture");
  }
  size_ = size;
}

void LiquidRenderer::draw(StateGuard& state, const Batch& batch, const ViewUniforms& view,
                          const BlendFactors& factors) {
  const Name framebuffer = state.framebuffer();
  const Viewport viewport = state.viewport();
  if (viewport.width != size_.width || viewport.height != size_.height) {
    resize(state, {0, 0, viewport.width, viewport.height});
  }

  drops_.use();
  gl_.Uniform4f(view_, view.corner.x, view.corner.y, view.scale, 0);
  gl_.Uniform4f(to_clip_, view.to_clip.x, view.to_clip.y, -1, view.up);
  state.blend({kOne, kOneMinusSrcAlpha, kOne, kOneMinusSrcAlpha});
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    constexpr float kClear[4] = {};
    state.bind_target(targets_[i].framebuffer.name(), size_);
    gl_.ClearBufferfv(kColor, 0, kClear);
    gl_.Uniform1i(opacity_, static_cast<int>(i));
    gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, static_cast<int>(batch.count));
  }

  state.bind_target(framebuffer, viewport);
  surface_.use();
  targets_[0].texture.bind(0);
  targets_[1].texture.bind(1);
  gl_.Uniform4f(origin_, static_cast<float>(viewport.x), static_cast<float>(viewport.y),
                1 / view.per_window_pixel.x, 1 / view.per_window_pixel.y);
  gl_.Uniform1i(blend_, static_cast<int>(batch.blend));
  state.blend(factors);
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

}  // namespace mote::render::gl
