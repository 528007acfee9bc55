#include "render/gl/shaded_renderer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "render/gl/shader_sources.hpp"

namespace mote::render::gl {
namespace {

constexpr Name kFirstDetailLocation = 7;
constexpr Size kDetailBytes = sizeof(QuadDetail);

constexpr std::array<Attribute, 8> kDetailAttributes{
    {{0, offsetof(QuadDetail, color), 4, kFloat},
     {0, offsetof(QuadDetail, u), 4, kFloat},
     {0, offsetof(QuadDetail, next_frame), 4, kUnsignedShort},
     {0, offsetof(QuadDetail, edge_color), 4, kUnsignedByte},
     {0, offsetof(QuadDetail, edge_light), 1, kFloat},
     {1, offsetof(QuadDetail, color), 4, kFloat},
     {1, offsetof(QuadDetail, u), 4, kFloat},
     {1, offsetof(QuadDetail, edge_light), 1, kFloat}}};

}  // namespace

ShadedRenderer::ShadedRenderer(const Api& gl)
    : gl_(gl),
      quads_(gl, {kQuadCommonShader, kShadedCommonShader}, {kQuadVertexShader, kShadedVertexShader},
             {kQuadFragmentShader, kShadedFragmentShader}),
      apply_(gl, {}, {kFadeVertexShader}, {kFieldFragmentShader}),
      modes_(quads_.uniform("modes")),
      flags_(quads_.uniform("flags")),
      maps_(quads_.uniform("maps")),
      numbers_(quads_.uniform("numbers")),
      color_map_(quads_.uniform("color_map")),
      viewport_(apply_.uniform("viewport")),
      mode_(apply_.uniform("mode")),
      buffer_(gl.GenBuffers, gl.DeleteBuffers),
      field_(gl),
      copy_(gl) {
  apply_.use();
  gl.Uniform1i(apply_.uniform("copy"), 1);
}

// OpenGL ES resolves a multisampled framebuffer only to its own format and its own rectangle.
void ShadedRenderer::copy_picture(StateGuard& state) {
  const Name framebuffer = state.framebuffer();
  const Viewport viewport = state.viewport();
  const bool has_8_bits = gl_.es && framebuffer == state.saved_framebuffer();
  if (std::exchange(copy_has_8_bits_, has_8_bits) != has_8_bits) copy_.forget_size();
  const int right = std::max(viewport.x + viewport.width, 1);
  const int top = std::max(viewport.y + viewport.height, 1);
  copy_.resize(state, "a copy of the picture", right, top,
               {has_8_bits ? kRgba8Format : kHalfFloatFormat});
  copy_.bind(state);
  const auto saved = static_cast<Name>(gl_.integer(kReadFramebufferBinding));
  gl_.BindFramebuffer(kReadFramebuffer, framebuffer);
  gl_.BlitFramebuffer(viewport.x, viewport.y, right, top, viewport.x, viewport.y, right, top,
                      kColorBufferBit, kNearest);
  gl_.BindFramebuffer(kReadFramebuffer, saved);
  state.bind_target(framebuffer, viewport);
}

void ShadedRenderer::draw(StateGuard& state, const Scene& scene, Blend blend,
                          const Shading& shading, std::span<const QuadDetail> details) {
  upload(details);
  if (shading.output == Shading::Output::color)
    return draw_quads(state, scene, blend, shading, details.size());

  const Name framebuffer = state.framebuffer();
  const Viewport viewport = state.viewport();
  const bool distorts = shading.output == Shading::Output::distort;
  if (distorts) copy_picture(state);
  field_.resize(state, "a field of shifts", viewport.width, viewport.height, {kHalfFloatFormat});
  field_.bind_and_clear(state);
  // Eight bits cannot hold a shift, so a GL that has no more leaves distortion out.
  if (!distorts || field_.format() == kRgba16f)
    draw_quads(state, scene, Blend::over, shading, details.size());
  state.bind_target(framebuffer, viewport);
  apply_field(state, scene.view, shading);
}

// A ribbon reads the detail after its own, so the buffer has one more.
void ShadedRenderer::upload(std::span<const QuadDetail> details) {
  gl_.BindBuffer(kArrayBuffer, buffer_.name());
  gl_.BufferData(kArrayBuffer, static_cast<Size>(details.size() + 1) * kDetailBytes, nullptr,
                 kStreamDraw);
  gl_.BufferSubData(kArrayBuffer, 0, static_cast<Size>(details.size_bytes()), details.data());
  point_attributes(gl_, kFirstDetailLocation, kDetailAttributes, kDetailBytes, 0);
}

void ShadedRenderer::draw_quads(const StateGuard& state, const Scene& scene, Blend blend,
                                const Shading& shading, std::size_t count) const {
  const auto set = [&](int location, auto... values) {
    gl_.Uniform4f(location, static_cast<float>(values)...);
  };
  const auto map = static_cast<std::size_t>(shading.color_map);
  const AtlasFrame row = map < scene.atlas.frames.size() ? scene.atlas.frames[map] : AtlasFrame{};
  scene.atlas_texture.bind(0);
  scene.frame_table.bind(1);
  quads_.set_view(state.viewport(), scene.view, scene.atlas.frames.size());
  set(modes_, shading.output, shading.shape, shading.antialias, shading.nearest);
  set(flags_, shading.repeat, shading.blend_frames, shading.erode_self, shading.sides);
  set(maps_, shading.ribbon_frame, shading.erosion_map, shading.erosion_repeats,
      shading.map_straight);
  set(numbers_, shading.softness, shading.edge_width, shading.arc_middle, shading.arc_length);
  set(color_map_, row.x, row.y, row.width, row.height);
  quads_.draw(state, blend, count);
}

void ShadedRenderer::apply_field(const StateGuard& state, const ViewUniforms& view,
                                 const Shading& shading) const {
  const Viewport viewport = state.viewport();
  apply_.use();
  field_.texture().bind(0);
  copy_.texture().bind(1);
  gl_.Uniform4f(viewport_, static_cast<float>(viewport.x), static_cast<float>(viewport.y),
                static_cast<float>(viewport.width), static_cast<float>(viewport.height));
  const auto pass = [&](float number) {
    gl_.Uniform4f(mode_, number, shading.antialias ? 0 : 1, 1 / view.per_window_pixel.x,
                  -1 / view.per_window_pixel.y);
    gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
  };
  if (shading.output == Shading::Output::distort) {
    state.disable_blending();
    return pass(2);
  }
  state.blend({kZero, kOneMinusSrcAlpha, kZero, kOneMinusSrcAlpha});
  pass(0);
  state.blend({kOne, kOne, kOne, kOne});
  pass(1);
}

}  // namespace mote::render::gl
