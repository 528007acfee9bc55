#include "render/gl/render_target.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"

namespace mote::render::gl {

bool RenderTarget::resize(StateGuard& state, const char* what, int width, int height,
                          std::initializer_list<TexelFormat> formats) {
  if (width == viewport_.width && height == viewport_.height) return false;
  const Viewport size{0, 0, width, height};
  viewport_ = {};
  const auto works = [&](TexelFormat format) { return try_format(state, what, size, format); };
  if (std::none_of(formats.begin(), formats.end(), works) && !works(kRgba8Format)) {
    throw_or_abort(std::runtime_error("this GL cannot draw on a texture"));
  }
  viewport_ = size;
  return true;
}

bool RenderTarget::try_format(StateGuard& state, const char* what, Viewport size,
                              TexelFormat format) {
  format_ = format.internal_format;
  if (format_ == kRgba16 ? !gl_.has_norm16() : format_ == kRgba16f && !gl_.has_half_float())
    return false;
  texture_.upload(what, format, size.width, size.height, nullptr);
  state.bind_target(framebuffer_.name(), size);
  gl_.FramebufferTexture2D(kDrawFramebuffer, kColorAttachment0, kTexture2D, texture_.name(), 0);
  return gl_.CheckFramebufferStatus(kDrawFramebuffer) == kFramebufferComplete;
}

void RenderTarget::bind_and_clear(StateGuard& state) const {
  constexpr float kClear[4] = {};
  bind(state);
  gl_.ClearBufferfv(kColor, 0, kClear);
}

}  // namespace mote::render::gl
