#include "render/gl/plates.hpp"

#include <stdexcept>

namespace mote::gl {
namespace {

constexpr const char* kWashVertex = R"(
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0);
}
)";

// Rounding would stall a slow fade short of the background, so each takes at least one step there.
constexpr const char* kWashFragment = R"(
const float kFaintest = 1.0 / 4096.0;

uniform sampler2D source;
uniform vec4 background;
uniform vec4 fading;  // the share to keep, the step and the relative step
uniform vec4 origin;
out vec4 result;

void main() {
  result = background;
  if (fading.x == 0.0) return;
  vec4 old = min(texelFetch(source, ivec2(gl_FragCoord.xy - origin.xy), 0), 1.0);
  vec4 rest = abs(old - background);
  rest = min(rest * fading.x, rest - (fading.y + old * fading.z));
  result += sign(old - background) * rest * step(kFaintest, rest);
}
)";

}  // namespace

// Whole numbers come first, since added light clips in them as it does on the CPU.
Plates::Plates(const Api& gl, BorrowedState& state)
    : gl_(gl),
      program_(gl, "", kWashVertex, kWashFragment),
      background_(program_.uniform("background")),
      fading_(program_.uniform("fading")),
      origin_(program_.uniform("origin")),
      vertex_array_(gl.GenVertexArrays, gl.DeleteVertexArrays),
      plates_{Plate(gl), Plate(gl)} {
  const bool shorts = !gl.es || gl.has_extension("EXT_texture_norm16");
  const bool halves = gl.version >= 32 || gl.has_extension("EXT_color_buffer_float") ||
                      gl.has_extension("EXT_color_buffer_half_float");
  if (shorts && attach(state, {{kRgba16, kRgba, kUnsignedShort}, 1.F / 65535, 0})) return;
  if (halves && attach(state, {{kRgba16f, kRgba, kHalfFloat}, 0, 0x1p-10F})) return;
  if (attach(state, {kBytes, 1.F / 255, 0})) return;
  throw std::runtime_error("this GL cannot draw on a texture");
}

bool Plates::attach(BorrowedState& state, const Depth& depth) {
  depth_ = depth;
  bool complete = true;
  for (const Plate& plate : plates_) {
    plate.texture.fill("the afterimage", depth.format, area_.width, area_.height, nullptr);
    state.aim(plate.framebuffer.name(), area_);
    gl_.FramebufferTexture2D(kDrawFramebuffer, kColorAttachment0, kTexture2D, plate.texture.name(),
                             0);
    complete = complete && gl_.CheckFramebufferStatus(kDrawFramebuffer) == kFramebufferComplete;
  }
  return complete;
}

void Plates::clear(const BorrowedState& state, Color background) const {
  wash(state, back(), background, 0);
}

void Plates::prepare(BorrowedState& state, Color background, bool afresh) {
  const Area wanted = state.callers_viewport();
  if (wanted.width != area_.width || wanted.height != area_.height) {
    for (const Plate& plate : plates_) {
      plate.texture.fill("the afterimage", depth_.format, wanted.width, wanted.height, nullptr);
    }
    area_ = {0, 0, wanted.width, wanted.height};
    afresh = true;
  }
  if (!afresh) return;
  state.aim(front().framebuffer.name(), area_);
  clear(state, background);
}

void Plates::fade(BorrowedState& state, Color background, double share) const {
  state.aim(back().framebuffer.name(), area_);
  wash(state, front(), background, static_cast<float>(1 - share));
}

void Plates::show(BorrowedState& state) const {
  state.aim_back();
  wash(state, back(), {0, 0, 0, 0}, 1);
}

void Plates::wash(const BorrowedState& state, const Plate& source, Color background,
                  float keep) const {
  const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
  const float moves = keep < 1 ? 1 : 0;
  const Area area = state.viewport();
  program_.use();
  source.texture.bind(0);
  gl_.Uniform4f(background_, unit(background.r), unit(background.g), unit(background.b),
                unit(background.a));
  gl_.Uniform4f(fading_, keep, depth_.step * moves, depth_.relative_step * moves, 0);
  gl_.Uniform4f(origin_, static_cast<float>(area.x), static_cast<float>(area.y), 0, 0);
  state.replace();
  gl_.BindVertexArray(vertex_array_.name());
  gl_.DrawArraysInstanced(kTriangleStrip, 0, 4, 1);
}

}  // namespace mote::gl
