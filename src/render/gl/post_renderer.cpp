#include "render/gl/post_renderer.hpp"

#include <string>

#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {

PostRenderer::PostRenderer(const Api& gl)
    : gl_(gl),
      bloom_(gl, {}, {kFadeVertexShader}, {kPostCommonShader, kBloomFragmentShader}),
      develop_(gl, {}, {kFadeVertexShader}, {kPostCommonShader, kDevelopFragmentShader}),
      bloom_background_(bloom_.uniform("background")),
      mode_(bloom_.uniform("mode")),
      background_(develop_.uniform("background")),
      to_picture_(develop_.uniform("to_picture")),
      tone_(develop_.uniform("tone")),
      pixel_art_(develop_.uniform("pixel_art")),
      outline_(develop_.uniform("outline")),
      vertex_array_(gl.GenVertexArrays, gl.DeleteVertexArrays) {
  for (std::size_t i = 0; i < palette_.size(); ++i) {
    palette_[i] = develop_.uniform(("palette[" + std::to_string(i) + ']').c_str());
  }
  develop_.use();
  gl.Uniform1i(develop_.uniform("glow"), 1);
}

void PostRenderer::draw(StateGuard& state, const Source& source, const Post& post, bool blend) {
  const Viewport size = source.picture.viewport();
  const BloomPlan plan(post.bloom_radius * source.scale, size.width, size.height);
  gl_.BindVertexArray(vertex_array_.name());
  const bool glows = post.bloom_strength > 0;
  if (glows) blur(state, source, post, plan);

  state.restore_target();
  develop_.use();
  source.picture.texture().bind(0);
  (glows ? levels_[plan.base - 1] : source.picture).texture().bind(1);
  const Viewport viewport = state.viewport();
  const Rect& shown = source.shown;
  const Vec2 scale{(shown.right - shown.left) / static_cast<float>(viewport.width),
                   (shown.top - shown.bottom) / static_cast<float>(viewport.height)};
  gl_.Uniform4f(to_picture_, scale.x, scale.y,
                shown.left - static_cast<float>(viewport.x) * scale.x,
                shown.bottom - static_cast<float>(viewport.y) * scale.y);
  gl_.Uniform4f(tone_, post.bloom_strength, 1 / static_cast<float>(1 << plan.base),
                static_cast<float>(post.tonemap), 0);
  set_color(gl_, background_, source.background);
  set_pixel_art(post);
  blend ? state.blend(kOverFactors) : state.disable_blending();
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

void PostRenderer::blur(StateGuard& state, const Source& source, const Post& post,
                        const BloomPlan& plan) {
  const Viewport size = source.picture.viewport();
  const auto pass = [&](const RenderTarget& from, const RenderTarget& to, float mode, float value,
                        float weight) {
    to.bind(state);
    from.texture().bind(0);
    gl_.Uniform4f(mode_, mode, value, weight, 0);
    gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
  };
  bloom_.use();
  set_color(gl_, bloom_background_, source.background);
  state.disable_blending();
  for (std::size_t k = 1; k <= plan.top; ++k) {
    if (levels_.size() < k) levels_.emplace_back(gl_);
    levels_[k - 1].resize(state, "the bloom", BloomPlan::side_at(size.width, k),
                          BloomPlan::side_at(size.height, k), {kHalfFloatFormat});
    pass(k == 1 ? source.picture : levels_[k - 2], levels_[k - 1], k == 1 ? 0 : 1,
         post.bloom_threshold, 0);
  }
  state.blend({kOne, kSrcAlpha, kOne, kZero});
  for (std::size_t k = plan.top; k > plan.base; --k) {
    pass(levels_[k - 1], levels_[k - 2], 2, k == plan.top ? plan.weights[k] : 1,
         plan.weights[k - 1]);
  }
}

void PostRenderer::set_pixel_art(const Post& post) const {
  gl_.Uniform4f(pixel_art_, post.alpha_cutoff, post.dither, static_cast<float>(post.palette_size),
                0);
  Color outline = post.outline.value_or(Color{});
  outline.a = post.outline ? 255 : 0;
  set_color(gl_, outline_, outline);
  const auto packed = [&](std::size_t n) {
    return static_cast<float>(post.palette[n].r | post.palette[n].g << 8 | post.palette[n].b << 16);
  };
  for (std::size_t n = 0; n < post.palette_size; n += 4) {
    gl_.Uniform4f(palette_[n / 4], packed(n), packed(n + 1), packed(n + 2), packed(n + 3));
  }
}

}  // namespace mote::render::gl
