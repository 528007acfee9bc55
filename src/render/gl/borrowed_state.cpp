#include "render/gl/borrowed_state.hpp"

#include <initializer_list>

namespace mote::gl {

BorrowedState::BorrowedState(const Api& gl)
    : gl_(gl),
      program_(named(kCurrentProgram)),
      vertex_array_(named(kVertexArrayBinding)),
      array_buffer_(named(kArrayBufferBinding)),
      unpack_buffer_(named(kPixelUnpackBufferBinding)),
      framebuffer_(named(kDrawFramebufferBinding)),
      active_texture_(named(kActiveTexture)),
      blending_(gl.IsEnabled(kBlend) != 0),
      factors_{named(kBlendSrcRgb), named(kBlendDstRgb), named(kBlendSrcAlpha),
               named(kBlendDstAlpha)},
      equations_{named(kBlendEquationRgb), named(kBlendEquationAlpha)},
      flipped_(gl.clip_control && named(kClipOrigin) == kUpperLeft) {
  std::array<int, 4> area{};
  gl.GetIntegerv(kViewport, area.data());
  callers_viewport_ = viewport_ = {area[0], area[1], area[2], area[3]};
  for (Name unit = 0; unit < kUnits; ++unit) {
    gl.ActiveTexture(kTexture0 + unit);
    textures_[unit] = named(kTextureBinding2D);
    samplers_[unit] = named(kSamplerBinding);
    gl.BindSampler(unit, 0);
  }
  gl.GetBooleanv(kColorWritemask, mask_.data());
  set_mask({1, 1, 1, 1});
  set_equations(kFuncAdd, kFuncAdd);
  if (!gl.es) {
    gl.GetIntegerv(kPolygonMode, polygon_modes_.data());
    gl.PolygonMode(kFrontAndBack, kFill);
  }
  switch_off_tests();
  unpack_plainly();
}

BorrowedState::~BorrowedState() {
  aim_back();
  for (const Setting& setting : unpacking_) gl_.PixelStorei(setting.name, setting.value);
  for (const Setting& setting : switches_) gl_.Enable(setting.name);
  if (!gl_.es) {
    const auto [front, back] = polygon_modes_;
    const bool apart = gl_.compatibility && back != front;
    gl_.PolygonMode(apart ? kFront : kFrontAndBack, static_cast<Enum>(front));
    if (apart) gl_.PolygonMode(kBack, static_cast<Enum>(back));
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

void BorrowedState::blend(const Factors& factors) const {
  set_blending(true);
  set_factors(factors);
}

void BorrowedState::aim(Name framebuffer, Area area) {
  gl_.BindFramebuffer(kDrawFramebuffer, framebuffer);
  gl_.Viewport(area.x, area.y, area.width, area.height);
  viewport_ = area;
  aimed_away_ = true;
}

void BorrowedState::aim_back() {
  if (aimed_away_) aim(framebuffer_, callers_viewport_);
  aimed_away_ = false;
}

void BorrowedState::switch_off_tests() {
  const auto switch_off = [&](std::initializer_list<Enum> names) {
    for (const Enum name : names) {
      if (gl_.IsEnabled(name) == 0) continue;
      switches_.add(name, 1);
      gl_.Disable(name);
    }
  };
  switch_off({kCullFace, kDepthTest, kStencilTest, kScissorTest, kDither, kRasterizerDiscard,
              kSampleAlphaToCoverage, kSampleCoverage});
  if (gl_.version >= 31) switch_off({kSampleMask});
  if (gl_.srgb_switch) switch_off({kFramebufferSrgb});
  if (gl_.compatibility) switch_off({kAlphaTest, kPolygonStipple});
  if (gl_.es) return;
  switch_off({kSampleAlphaToOne, kColorLogicOp, kPolygonSmooth});
  for (Enum plane = 0; plane < 8; ++plane) switch_off({kClipDistance0 + plane});
}

void BorrowedState::unpack_plainly() {
  const auto set = [&](Enum name, int wanted) {
    const int value = gl_.integer(name);
    if (value == wanted) return;
    unpacking_.add(name, value);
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

void BorrowedState::set_blending(bool on) const {
  if (gl_.Enablei != nullptr) return (on ? gl_.Enablei : gl_.Disablei)(kBlend, 0);
  (on ? gl_.Enable : gl_.Disable)(kBlend);
}

void BorrowedState::set_factors(const Factors& factors) const {
  const auto [a, b, c, d] = factors;
  if (gl_.BlendFuncSeparatei != nullptr) return gl_.BlendFuncSeparatei(0, a, b, c, d);
  gl_.BlendFuncSeparate(a, b, c, d);
}

void BorrowedState::set_equations(Enum color, Enum alpha) const {
  if (gl_.BlendEquationSeparatei != nullptr) return gl_.BlendEquationSeparatei(0, color, alpha);
  gl_.BlendEquationSeparate(color, alpha);
}

void BorrowedState::set_mask(const std::array<Flag, 4>& mask) const {
  const auto [r, g, b, a] = mask;
  if (gl_.ColorMaski != nullptr) return gl_.ColorMaski(0, r, g, b, a);
  gl_.ColorMask(r, g, b, a);
}

}  // namespace mote::gl
