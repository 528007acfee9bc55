#include "render/gl/quad_program.hpp"

namespace mote::render::gl {

void point_attributes(const Api& gl, Name location, std::span<const Attribute> attributes,
                      Size stride, std::size_t first) {
  for (const Attribute& attribute : attributes) {
    const Size offset = (static_cast<Size>(first) + attribute.record) * stride + attribute.offset;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    const auto* const pointer = reinterpret_cast<const void*>(offset);
    gl.EnableVertexAttribArray(location);
    gl.VertexAttribDivisor(location, 1);
    gl.VertexAttribPointer(location++, attribute.count, attribute.type,
                           static_cast<Boolean>(attribute.type == kUnsignedByte),
                           static_cast<int>(stride), pointer);
  }
}

QuadProgram::QuadProgram(const Api& gl, Sources shared, Sources vertex, Sources fragment)
    : Program(gl, shared, vertex, fragment),
      gl_(gl),
      view_(uniform("view")),
      to_clip_(uniform("to_clip")),
      from_window_(uniform("from_window")),
      blend_(uniform("blend")) {
  use();
  gl.Uniform1i(uniform("frames"), 1);
}

void QuadProgram::set_view(Viewport viewport, const ViewUniforms& view, std::size_t frames) const {
  use();
  gl_.Uniform4f(view_, view.corner.x, view.corner.y, view.scale, static_cast<float>(frames));
  gl_.Uniform4f(to_clip_, view.to_clip.x, view.to_clip.y, -1, view.up);
  gl_.Uniform4f(from_window_, static_cast<float>(viewport.x),
                static_cast<float>(viewport.y + viewport.height), view.per_window_pixel.x,
                -view.per_window_pixel.y);
}

void QuadProgram::draw(const StateGuard& state, Blend blend, std::size_t count) const {
  state.blend(blend_factors(blend));
  gl_.Uniform1i(blend_, static_cast<int>(blend));
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, static_cast<int>(count));
}

BlendFactors blend_factors(Blend blend) {
  if (blend == Blend::multiply) return {kDstColor, kZero, kOne, kOneMinusSrcAlpha};
  return blend == Blend::screen ? BlendFactors{kOne, kOneMinusSrcColor, kOne, kOneMinusSrcAlpha}
                                : kOverFactors;
}

}  // namespace mote::render::gl
