// The part of OpenGL that the renderer uses, declared here so that it needs no GL header.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#ifdef _WIN32
#define MOTE_GL_CALL __stdcall
#else
#define MOTE_GL_CALL
#endif

namespace mote::render::gl {

using Enum = unsigned;
using Name = unsigned;
using Boolean = unsigned char;
using Size = std::ptrdiff_t;

inline constexpr Enum kZero = 0;
inline constexpr Enum kOne = 1;
inline constexpr Enum kTriangleStrip = 0x0005;
inline constexpr Enum kDstColor = 0x0306;
inline constexpr Enum kOneMinusSrcColor = 0x0301;
inline constexpr Enum kSrcAlpha = 0x0302;
inline constexpr Enum kOneMinusSrcAlpha = 0x0303;
inline constexpr Enum kFuncAdd = 0x8006;
inline constexpr Enum kFront = 0x0404;
inline constexpr Enum kBack = 0x0405;
inline constexpr Enum kFrontAndBack = 0x0408;
inline constexpr Enum kFill = 0x1b02;
inline constexpr Enum kUnsignedByte = 0x1401;
inline constexpr Enum kUnsignedShort = 0x1403;
inline constexpr Enum kInt = 0x1404;
inline constexpr Enum kFloat = 0x1406;
inline constexpr Enum kHalfFloat = 0x140b;
inline constexpr Enum kColor = 0x1800;
inline constexpr Enum kRgba = 0x1908;
inline constexpr Enum kRgba8 = 0x8058;
inline constexpr Enum kRgba16 = 0x805b;
inline constexpr Enum kRgba16f = 0x881a;
inline constexpr Enum kRgba32i = 0x8d82;
inline constexpr Enum kRgbaInteger = 0x8d99;
inline constexpr Enum kVersion = 0x1f02;
inline constexpr Enum kContextProfileMask = 0x9126;
inline constexpr Enum kContextCompatibilityProfileBit = 2;
inline constexpr Enum kExtensions = 0x1f03;
inline constexpr Enum kNumExtensions = 0x821d;
inline constexpr Enum kMaxTextureSize = 0x0d33;
inline constexpr Enum kBlend = 0x0be2;
inline constexpr Enum kCullFace = 0x0b44;
inline constexpr Enum kDepthTest = 0x0b71;
inline constexpr Enum kStencilTest = 0x0b90;
inline constexpr Enum kScissorTest = 0x0c11;
inline constexpr Enum kDither = 0x0bd0;
inline constexpr Enum kRasterizerDiscard = 0x8c89;
inline constexpr Enum kSampleAlphaToCoverage = 0x809e;
inline constexpr Enum kSampleAlphaToOne = 0x809f;
inline constexpr Enum kSampleCoverage = 0x80a0;
inline constexpr Enum kSampleMask = 0x8e51;
inline constexpr Enum kColorLogicOp = 0x0bf2;
inline constexpr Enum kAlphaTest = 0x0bc0;
inline constexpr Enum kPolygonStipple = 0x0b42;
inline constexpr Enum kPolygonSmooth = 0x0b41;
inline constexpr Enum kFramebufferSrgb = 0x8db9;
inline constexpr Enum kClipDistance0 = 0x3000;
inline constexpr Enum kViewport = 0x0ba2;
inline constexpr Enum kPolygonMode = 0x0b40;
inline constexpr Enum kColorWritemask = 0x0c23;
inline constexpr Enum kClipOrigin = 0x935c;
inline constexpr Enum kUpperLeft = 0x8ca2;
inline constexpr Enum kBlendSrcRgb = 0x80c9;
inline constexpr Enum kBlendDstRgb = 0x80c8;
inline constexpr Enum kBlendSrcAlpha = 0x80cb;
inline constexpr Enum kBlendDstAlpha = 0x80ca;
inline constexpr Enum kBlendEquationRgb = 0x8009;
inline constexpr Enum kBlendEquationAlpha = 0x883d;
inline constexpr Enum kCurrentProgram = 0x8b8d;
inline constexpr Enum kVertexArrayBinding = 0x85b5;
inline constexpr Enum kArrayBuffer = 0x8892;
inline constexpr Enum kArrayBufferBinding = 0x8894;
inline constexpr Enum kStreamDraw = 0x88e0;
inline constexpr Enum kPixelUnpackBuffer = 0x88ec;
inline constexpr Enum kPixelUnpackBufferBinding = 0x88ef;
inline constexpr Enum kUnpackSwapBytes = 0x0cf0;
inline constexpr Enum kUnpackRowLength = 0x0cf2;
inline constexpr Enum kUnpackSkipRows = 0x0cf3;
inline constexpr Enum kUnpackSkipPixels = 0x0cf4;
inline constexpr Enum kUnpackAlignment = 0x0cf5;
inline constexpr Enum kActiveTexture = 0x84e0;
inline constexpr Enum kTexture0 = 0x84c0;
inline constexpr Enum kTexture2D = 0x0de1;
inline constexpr Enum kTextureBinding2D = 0x8069;
inline constexpr Enum kSamplerBinding = 0x8919;
inline constexpr Enum kTextureMagFilter = 0x2800;
inline constexpr Enum kTextureMinFilter = 0x2801;
inline constexpr Enum kNearest = 0x2600;
inline constexpr Enum kLinear = 0x2601;
inline constexpr Enum kColorBufferBit = 0x4000;
inline constexpr Enum kReadFramebuffer = 0x8ca8;
inline constexpr Enum kReadFramebufferBinding = 0x8caa;
inline constexpr Enum kDrawFramebuffer = 0x8ca9;
inline constexpr Enum kDrawFramebufferBinding = 0x8ca6;
inline constexpr Enum kColorAttachment0 = 0x8ce0;
inline constexpr Enum kFramebufferComplete = 0x8cd5;
inline constexpr Enum kVertexShader = 0x8b31;
inline constexpr Enum kFragmentShader = 0x8b30;
inline constexpr Enum kLinkStatus = 0x8b82;
inline constexpr Enum kUnpackFlipYWebgl = 0x9240;
inline constexpr Enum kUnpackPremultiplyAlphaWebgl = 0x9241;

// Each entry is a function's name, return type and parameters. Every supported GL has these.
// clang-format off
#define MOTE_GL_FUNCTIONS(X) \
  X(ActiveTexture, void, Enum) \
  X(AttachShader, void, Name, Name) \
  X(BindBuffer, void, Enum, Name) \
  X(BindFramebuffer, void, Enum, Name) \
  X(BindSampler, void, Name, Name) \
  X(BindTexture, void, Enum, Name) \
  X(BindVertexArray, void, Name) \
  X(BlendEquationSeparate, void, Enum, Enum) \
  X(BlendFuncSeparate, void, Enum, Enum, Enum, Enum) \
  X(BlitFramebuffer, void, int, int, int, int, int, int, int, int, Enum, Enum) \
  X(BufferData, void, Enum, Size, const void*, Enum) \
  X(BufferSubData, void, Enum, Size, Size, const void*) \
  X(CheckFramebufferStatus, Enum, Enum) \
  X(ClearBufferfv, void, Enum, int, const float*) \
  X(ColorMask, void, Boolean, Boolean, Boolean, Boolean) \
  X(CompileShader, void, Name) \
  X(CreateProgram, Name, ) \
  X(CreateShader, Name, Enum) \
  X(DeleteBuffers, void, int, const Name*) \
  X(DeleteFramebuffers, void, int, const Name*) \
  X(DeleteProgram, void, Name) \
  X(DeleteShader, void, Name) \
  X(DeleteTextures, void, int, const Name*) \
  X(DeleteVertexArrays, void, int, const Name*) \
  X(Disable, void, Enum) \
  X(DrawArraysInstanced, void, Enum, int, int, int) \
  X(Enable, void, Enum) \
  X(EnableVertexAttribArray, void, Name) \
  X(FramebufferTexture2D, void, Enum, Enum, Enum, Name, int) \
  X(GenBuffers, void, int, Name*) \
  X(GenFramebuffers, void, int, Name*) \
  X(GenTextures, void, int, Name*) \
  X(GenVertexArrays, void, int, Name*) \
  X(GetBooleanv, void, Enum, Boolean*) \
  X(GetIntegerv, void, Enum, int*) \
  X(GetProgramInfoLog, void, Name, int, int*, char*) \
  X(GetProgramiv, void, Name, Enum, int*) \
  X(GetShaderInfoLog, void, Name, int, int*, char*) \
  X(GetStringi, const char*, Enum, Name) \
  X(GetUniformLocation, int, Name, const char*) \
  X(IsEnabled, Boolean, Enum) \
  X(LinkProgram, void, Name) \
  X(PixelStorei, void, Enum, int) \
  X(ShaderSource, void, Name, int, const char* const*, const int*) \
  X(TexImage2D, void, Enum, int, int, int, int, int, Enum, Enum, const void*) \
  X(TexSubImage2D, void, Enum, int, int, int, int, int, Enum, Enum, const void*) \
  X(TexParameteri, void, Enum, Enum, int) \
  X(Uniform1i, void, int, int) \
  X(Uniform4f, void, int, float, float, float, float) \
  X(UseProgram, void, Name) \
  X(VertexAttribDivisor, void, Name, Name) \
  X(VertexAttribPointer, void, Name, int, Enum, Boolean, int, const void*) \
  X(Viewport, void, int, int, int, int)

// These are needed only to save and restore state that some GLs have. They are null in the others.
#define MOTE_GL_INDEXED_MASK_FUNCTIONS(X) \
  X(ColorMaski, void, Name, Boolean, Boolean, Boolean, Boolean) \
  X(Disablei, void, Enum, Name) \
  X(Enablei, void, Enum, Name)
#define MOTE_GL_INDEXED_BLEND_FUNCTIONS(X) \
  X(BlendEquationSeparatei, void, Name, Enum, Enum) \
  X(BlendFuncSeparatei, void, Name, Enum, Enum, Enum, Enum)
#define MOTE_GL_DESKTOP_FUNCTIONS(X) \
  X(PolygonMode, void, Enum, Enum)
// clang-format on

/// The function pointers and capabilities of the current context.
struct Api {
  /// Throws std::runtime_error if there is no context, or it is too old.
  explicit Api(const std::function<void*(const char*)>& get_proc_address);

  [[nodiscard]] int integer(Enum name) const;

  /// `name` has no "GL_" prefix.
  [[nodiscard]] bool has_extension(std::string_view name) const;

  /// Whether it may be able to draw on textures with 16 bits per channel, of either kind.
  [[nodiscard]] bool has_norm16() const { return !es || has_extension("EXT_texture_norm16"); }
  [[nodiscard]] bool has_half_float() const {
    return version >= 32 || has_extension("EXT_color_buffer_float") ||
           has_extension("EXT_color_buffer_half_float");
  }

  bool es = false;
  bool web = false;
  int version = 0;  ///< Such as 33 for 3.3.
  bool compatibility = false;
  bool srgb_control = false;
  bool clip_control = false;

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define MOTE_GL_MEMBER(name, Result, ...) Result(MOTE_GL_CALL* name)(__VA_ARGS__) = nullptr;
  MOTE_GL_FUNCTIONS(MOTE_GL_MEMBER)
  MOTE_GL_INDEXED_MASK_FUNCTIONS(MOTE_GL_MEMBER)
  MOTE_GL_INDEXED_BLEND_FUNCTIONS(MOTE_GL_MEMBER)
  MOTE_GL_DESKTOP_FUNCTIONS(MOTE_GL_MEMBER)
#undef MOTE_GL_MEMBER
};

/// Owns a buffer, texture, vertex array or framebuffer.
class Object {
 public:
  using Generate = void(MOTE_GL_CALL*)(int, Name*);
  using Delete = void(MOTE_GL_CALL*)(int, const Name*);

  Object(Generate generate, Delete destroy) : destroy_(destroy) { generate(1, &name_); }
  ~Object() { destroy_(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  [[nodiscard]] Name name() const { return name_; }

 private:
  Delete destroy_;
  Name name_ = 0;
};

struct TexelFormat {
  Enum internal_format;
  Enum format;
  Enum type;
};

inline constexpr TexelFormat kRgba8Format{kRgba8, kRgba, kUnsignedByte};
inline constexpr TexelFormat kRgba16Format{kRgba16, kRgba, kUnsignedShort};
inline constexpr TexelFormat kHalfFloatFormat{kRgba16f, kRgba, kHalfFloat};

class Texture : public Object {
 public:
  explicit Texture(const Api& gl) : Object(gl.GenTextures, gl.DeleteTextures), gl_(gl) {}

  void bind(Name unit) const;

  /// Replaces the image, using texture unit 0. `texels` may be null. If the image is too large,
  /// throws std::runtime_error with `what` in the message.
  void upload(const char* what, TexelFormat format, int width, int height,
              const void* texels) const;

  /// Replaces some whole rows of an RGBA8 image, using texture unit 0.
  void upload_rows(int first_row, int width, int rows, const void* texels) const;

 private:
  const Api& gl_;
};

}  // namespace mote::render::gl
