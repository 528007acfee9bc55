#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "base/error.hpp"
#include "mote/gl.hpp"
#include "render/gl/renderer_impl.hpp"

namespace mote {

void render::gl::check_view(const Rect& view) {
  if (!std::isnormal(view.right - view.left) || !std::isnormal(view.bottom - view.top)) {
    throw_or_abort(std::invalid_argument("a view must be finite, and have a width and a height"));
  }
}

GlRenderer::GlRenderer(const std::function<void*(const char* name)>& get_proc_address) {
  const render::gl::Api api(get_proc_address);
  const render::gl::StateGuard state(api);
  impl_ = std::make_unique<Impl>(api);
}

GlRenderer::~GlRenderer() = default;
GlRenderer::GlRenderer(GlRenderer&& other) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&& other) noexcept = default;

void GlRenderer::draw(const DrawList& list, const Rect& view) {
  render::gl::check_view(view);
  if (list.quads().empty()) return;
  render::gl::StateGuard state(impl_->api);
  if (!state.viewport().empty()) impl_->draw(state, list, view);
}

// Distortion is linear, so shifting the game's picture and the layer alike shifts their blend.
void GlRenderer::draw(const DrawList& list, const Rect& view, const Post& post) {
  render::check_post(post);
  if (!render::has_post(post)) return draw(list, view);
  render::gl::check_view(view);
  if (list.quads().empty()) return;
  render::gl::StateGuard state(impl_->api);
  const render::gl::Viewport viewport = state.viewport();
  if (viewport.empty()) return;
  const auto distorts = [](const Shading& shading) {
    return shading.output == Shading::Output::distort;
  };
  if (std::any_of(list.shadings().begin(), list.shadings().end(), distorts))
    impl_->draw(state, list, view, true);

  render::gl::RenderTarget& layer = impl_->layer;
  layer.resize(state, "a layer", viewport.width, viewport.height, {render::gl::kHalfFloatFormat});
  layer.bind_and_clear(state);
  impl_->draw(state, list, view);
  const Rect whole{0, 0, static_cast<float>(viewport.width), static_cast<float>(viewport.height)};
  impl_->post_renderer().draw(
      state, {layer, {0, 0, 0, 0}, render::gl::ViewUniforms(state, view).scale, whole}, post, true);
}

}  // namespace mote
