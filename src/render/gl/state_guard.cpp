#include "render/gl/state_guard.hpp"

#include <initializer_list>

namespace mote::render::gl {

StateGuard::StateGuard(const Api& gl)
    : gl_(gl),
      program_(get_name(kCurrentProgram)),
      vertex_array_(get_name(kVertexArrayBinding)),
      array_buffer_(get_name(kArrayBufferBinding)),
      unpack_buffer_(get_name(kPixelUnpackBufferBinding)),
      framebuffer_(get_name(kDrawFramebufferBinding)),
      active_texture_(get_name(kActiveTexture)),
      blending_(gl.IsEnabled(kBlend) != 0),
      factors_{get_name(kBlendSrcRgb), get_name(kBlendDstRgb), get_name(kBlendSrcAlpha),
               get_name(kBlendDstAlpha)},
      equations_{get_name(kBlendEquationRgb), get_name(kBlendEquationAlpha)},
      flipped_(gl.clip_control && get_name(kClipOrigin) == kUpperLeft) {
  std::array<int, 4> rect{};
  gl.GetIntegerv(kViewport, rect.data());
  saved_viewport_ = viewport_ = {rect[0], rect[1], rect[2], rect[3]};
  for (Name unit = 0; unit < kUnits; ++unit) {
    gl.ActiveTexture(kTexture0 + unit);
    textures_[unit] = get_name(kTextureBinding2D);
    samplers_[unit] = get_name(kSamplerBinding);
    gl.BindSampler(unit, 0);
  }
  gl.GetBooleanv(kColorWritemask, mask_.data());
  set_mask({1, 1, 1, 1});
  set_equations(kFuncAdd, kFuncAdd);
  if (!gl.es) {
    gl.GetIntegerv(kPolygonMode, polygon_modes_.data());
    gl.PolygonMode(kFrontAndBack, kFill);
  }
  disable_capabilities();
  reset_unpack_state();
}

StateGuard::~StateGuard() {
  restore_target();
  for (const Setting& setting : unpack_state_) gl_.PixelStorei(setting.name, setting.value);
  for (const Setting& setting : disabled_) gl_.Enable(setting.name);
  if (!gl_.es) {
    const auto [front, back] = polygon_modes_;
    const bool separate = gl_.compatibility && back != front;
    gl_.PolygonMode(separate ? kFront : kFrontAndBack, static_cast<Enum>(front));
    if (separate) gl_.PolygonMode(kBack, static_cast<Enum>(back));
  }
  set_equations(equations_[0], equations_[1]);
  set_factors(factors_);
  set_blending(blending_);
  set_mask(mask_);
  for (Name unit = 0; unit < kUnits; ++unit) {
    gl_.ActiveTexture(kTexture0 + unit);
    gl_.BindTexture(kTexture2D, textures_[unit]);
    gl_.BindSampler(unit, samplers_[unit]);
  }
  gl_.ActiveTexture(active_texture_);
  gl_.BindBuffer(kPixelUnpackBuffer, unpack_buffer_);
  gl_.BindVertexArray(vertex_array_);
  gl_.BindBuffer(kArrayBuffer, array_buffer_);
  gl_.UseProgram(program_);
}

void StateGuard::blend(const BlendFactors& factors) const {
  set_blending(true);
  set_factors(factors);
}

void StateGuard::bind_target(Name framebuffer, Viewport viewport) {
  gl_.BindFramebuffer(kDrawFramebuffer, framebuffer);
  gl_.Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
  target_ = framebuffer;
  viewport_ = viewport;
  target_changed_ = true;
}

void StateGuard::restore_target() {
  if (target_changed_) bind_target(framebuffer_, saved_viewport_);
  target_changed_ = false;
}

void StateGuard::disable_capabilities() {
  const auto disable = [&](std::initializer_list<Enum> names) {
    for (const Enum name : names) {
      if (gl_.IsEnabled(name) == 0) continue;
      disabled_.add(name, 1);
      gl_.Disable(name);
    }
  };
  disable({kCullFace, kDepthTest, kStencilTest, kScissorTest, kDither, kRasterizerDiscard,
           kSampleAlphaToCoverage, kSampleCoverage});
  if (gl_.version >= 31) disable({kSampleMask});
  if (gl_.srgb_control) disable({kFramebufferSrgb});
  if (gl_.compatibility) disable({kAlphaTest, kPolygonStipple});
  if (gl_.es) return;
  disable({kSampleAlphaToOne, kColorLogicOp, kPolygonSmooth});
  for (Enum plane = 0; plane < 8; ++plane) disable({kClipDistance0 + plane});
}

void StateGuard::reset_unpack_state() {
  const auto set = [&](Enum name, int wanted) {
    const int value = gl_.integer(name);
    if (value == wanted) return;
    unpack_state_.add(name, value);
    gl_.PixelStorei(name, wanted);
  };
  gl_.BindBuffer(kPixelUnpackBuffer, 0);
  set(kUnpackAlignment, 4);
  for (const Enum name : {kUnpackRowLength, kUnpackSkipRows, kUnpackSkipPixels}) set(name, 0);
  if (!gl_.es) set(kUnpackSwapBytes, 0);
  if (gl_.web) {
    for (const Enum name : {kUnpackFlipYWebgl, kUnpackPremultiplyAlphaWebgl}) set(name, 0);
  }
}

void StateGuard::set_blending(bool on) const {
  if (gl_.Enablei != nullptr) return (on ? gl_.Enablei : gl_.Disablei)(kBlend, 0);
  (on ? gl_.Enable : gl_.Disable)(kBlend);
}

void StateGuard::set_factors(const BlendFactors& factors) const {
  const auto [a, b, c, d] = factors;
  if (gl_.BlendFuncSeparatei != nullptr) return gl_.BlendFuncSeparatei(0, a, b, c, d);
  gl_.BlendFuncSeparate(a, b, c, d);
}

void StateGuard::set_equations(Enum color, Enum alpha) const {
  if (gl_.BlendEquationSeparatei != nullptr) return gl_.BlendEquationSeparatei(0, color, alpha);
  gl_.BlendEquationSeparate(color, alpha);
}

void StateGuard::set_mask(const std::array<Boolean, 4>& mask) const {
  const auto [r, g, b, a] = mask;
  if (gl_.ColorMaski != nullptr) return gl_.ColorMaski(0, r, g, b, a);
  gl_.ColorMask(r, g, b, a);
}

}  // namespace mote::render::gl
