#include <cmath>
#include <memory>
#include <stdexcept>

#include "mote/gl.hpp"
#include "render/gl/renderer_impl.hpp"

namespace mote {

void render::gl::check_view(const Rect& view) {
  if (!std::isnormal(view.right - view.left) || !std::isnormal(view.bottom - view.top)) {
    throw std::invalid_argument("a view must be finite, and have a width and a height");
  }
}

GlRenderer::GlRenderer(const std::function<void*(const char* name)>& get_proc_address) {
  const render::gl::Api api(get_proc_address);
  render::gl::StateGuard state(api);
  impl_ = std::make_unique<Impl>(api, state);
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

}  // namespace mote
