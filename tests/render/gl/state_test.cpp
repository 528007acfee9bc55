// The renderer inside a game's own context: GL state, costs and failures.

#include <cstring>
#include <limits>
#include <map>
#include <new>

#include "render/gl/context.hpp"
#include "support/played.hpp"

namespace {
std::size_t allocations = 0;
}  // namespace

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define MOTE_SANITIZED
#endif
#endif

// The sanitizers replace the allocator themselves; the count then stays at 0.
#ifndef MOTE_SANITIZED
void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocations;
  void* memory = nullptr;
  if (posix_memalign(&memory, std::max(static_cast<std::size_t>(alignment), sizeof(void*)),
                     std::max<std::size_t>(size, 1)) != 0) {
    throw std::bad_alloc();
  }
  return memory;
}
void* operator new(std::size_t size) {
  return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
#endif

namespace mote::test {
namespace {

using GlState = GlTest;
MOTE_ON_EACH_GL(GlState);

constexpr Rect kView{-300, -300, 300, 300};
constexpr const char* kScene = R"(
  canvas = { size = [200, 200], fade = 0.5 }
  [[emitter]]
  burst = 30
  speed = [500, 2000]
  size = 40
  sprite = "smoke"
  [[emitter]]
  burst = 30
  speed = [500, 2000]
  size = 12
  color = "#c08040"
  blend = "screen"
  trail = { length = 0.02 }
)";

constexpr GLenum kCapabilities[] = {GL_CULL_FACE,
                                    GL_DEPTH_TEST,
                                    GL_STENCIL_TEST,
                                    GL_SCISSOR_TEST,
                                    GL_DITHER,
                                    GL_RASTERIZER_DISCARD,
                                    GL_SAMPLE_ALPHA_TO_COVERAGE,
                                    GL_SAMPLE_COVERAGE,
                                    GL_FRAMEBUFFER_SRGB};
constexpr GLenum kDesktopCapabilities[] = {GL_COLOR_LOGIC_OP, GL_POLYGON_SMOOTH, GL_CLIP_DISTANCE3};
constexpr GLenum kUnpackParameters[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                        GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};

bool is_at_least(int major, int minor) {
  GLint version[2] = {};
  glGetIntegerv(GL_MAJOR_VERSION, version);
  glGetIntegerv(GL_MINOR_VERSION, version + 1);
  return std::pair(version[0], version[1]) >= std::pair(major, minor);
}

GLuint generate(void (*make)(GLsizei, GLuint*)) {
  GLuint name = 0;
  make(1, &name);
  return name;
}

GLuint any_program(Dialect dialect) {
  const GLuint program = glCreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const char* const text[] = {dialect == Dialect::es ? "#version 300 es\n" : "#version 330\n",
                                "void main() {}"};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
  }
  glLinkProgram(program);
  return program;
}

/// Sets state that would break a draw call or an upload.
void set_hostile_state(Dialect dialect) {
  for (const GLenum name : kCapabilities) glEnable(name);
  for (const GLenum name : kUnpackParameters) glPixelStorei(name, 8);
  glCullFace(GL_FRONT_AND_BACK);
  glDepthFunc(GL_NEVER);
  glStencilFunc(GL_NEVER, 0, 0);
  glScissor(1, 2, 3, 4);
  glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
  glBlendFuncSeparate(GL_DST_ALPHA, GL_SRC_COLOR, GL_ZERO, GL_SRC_ALPHA);
  glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
  glUseProgram(any_program(dialect));
  glBindVertexArray(generate(glGenVertexArrays));
  for (const GLenum target : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER}) {
    glBindBuffer(target, generate(glGenBuffers));
  }
  for (GLuint unit = 0; unit < 3; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, generate(glGenTextures));
    glBindSampler(unit, generate(glGenSamplers));
  }
  if (dialect == Dialect::es) return;
  for (const GLenum name : kDesktopCapabilities) glEnable(name);
  glLogicOp(GL_INVERT);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  glPixelStorei(GL_UNPACK_SWAP_BYTES, 1);
  glEnablei(GL_BLEND, 1);
  glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
  if (!is_at_least(4, 5)) return;
  glBlendFunci(1, GL_ZERO, GL_DST_COLOR);
  glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
}

std::map<GLenum, std::vector<GLint>> query_state(Dialect dialect) {
  std::map<GLenum, std::vector<GLint>> state;
  const auto record = [&](GLenum name) {
    GLint values[4] = {};
    glGetIntegerv(name, values);
    state[name].insert(state[name].end(), values, values + 4);
  };
  for (const GLenum name : kCapabilities) record(name);
  for (const GLenum name : kUnpackParameters) record(name);
  for (const GLenum name :
       {GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA, GL_BLEND_DST_ALPHA,
        GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA, GL_COLOR_WRITEMASK, GL_COLOR_CLEAR_VALUE,
        GL_VIEWPORT, GL_SCISSOR_BOX, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
        GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING,
        GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_ACTIVE_TEXTURE}) {
    record(name);
  }
  for (GLenum unit = 0; unit < 3; ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    record(GL_TEXTURE_BINDING_2D);
    record(GL_SAMPLER_BINDING);
  }
  glGetVertexAttribiv(0, GL_VERTEX_ATTRIB_ARRAY_ENABLED,
                      &state[GL_VERTEX_ATTRIB_ARRAY_ENABLED].emplace_back());
  if (dialect == Dialect::es) return state;
  for (const GLenum name : kDesktopCapabilities) record(name);
  record(GL_POLYGON_MODE);
  record(GL_UNPACK_SWAP_BYTES);
  state[GL_BLEND].push_back(glIsEnabledi(GL_BLEND, 1));
  glGetIntegeri_v(GL_COLOR_WRITEMASK, 1, (state[0] = std::vector(4, 0)).data());
  if (is_at_least(4, 0)) {
    glGetIntegeri_v(GL_BLEND_DST_RGB, 1, &state[GL_BLEND_DST_RGB].emplace_back());
  }
  return state;
}

TEST_P(GlState, IsIgnoredAndRestored) {
  const Effect effect = effect_of(kScene);
  const Effect shaded = effect_of(R"(post = { bloom = {}, outline = 'red' }
    emitter = [{ burst = 1, size = 90, draw = "ring" }, { burst = 1, size = 70, blend = "erase" },
               { burst = 1, size = 200, blend = "distort" }])");
  const auto picture = [&](const auto& check) {
    Played played(effect);
    DrawList list;
    {
      GlRenderer renderer(gl_function);
      check("making");
      renderer.shoot(played.world, effect.canvas(), 0.04);
      check("shooting");
      list.collect(played.world);
      renderer.draw(list, kView);
      check("drawing");
      list.collect(Played(shaded).world);
      renderer.draw(list, kView, shaded.canvas().post);
      check("drawing with post");
    }
    check("destroying");
    glDisable(GL_FRAMEBUFFER_SRGB);
    return context.pixels();
  };
  const auto start = [&] {
    glDisable(GL_FRAMEBUFFER_SRGB);
    context.start(101, 80, {}, GL_SRGB8_ALPHA8);
    glViewport(5, 7, 91, 70);
  };
  start();
  const std::vector<Color> expected = picture([](const char* /*doing*/) {});
  start();
  EXPECT_GT(mean_difference(context.pixels(), expected, {}), 10);

  set_hostile_state(GetParam());
  const auto before = query_state(GetParam());
  EXPECT_TRUE(expected == picture([&](const char* doing) {
                EXPECT_EQ(query_state(GetParam()), before) << "after " << doing;
              }));
}

int draw_calls = 0;
int uploads = 0;

void* counting_function(const char* name) {
  const PFNGLDRAWARRAYSINSTANCEDPROC draw = [](auto... arguments) {
    ++draw_calls;
    glDrawArraysInstanced(arguments...);
  };
  const PFNGLTEXIMAGE2DPROC upload = [](auto... arguments) {
    ++uploads;
    glTexImage2D(arguments...);
  };
  return std::strcmp(name, "glTexImage2D") == 0 ? reinterpret_cast<void*>(upload)
                                                : replacing("glDrawArraysInstanced", draw)(name);
}

TEST_P(GlState, AFrameCostsOneCallABatchAndNoUploadOrAllocation) {
  context.start(32, 32);
  GlRenderer renderer(counting_function);
  Played played(effect_of(kScene));
  DrawList list;
  const DrawOptions options{.view = kView, .mesh = true};
  const auto frame = [&] {
    list.collect(played.step().world, options);
    renderer.draw(list, kView);
    glFinish();
  };
  for (int i = 0; i < 3; ++i) frame();
  const std::size_t allocated = allocations;
  draw_calls = uploads = 0;
  frame();
  EXPECT_EQ(allocations, allocated);
  EXPECT_GT(draw_calls, 1);
  EXPECT_EQ(static_cast<std::size_t>(draw_calls), list.batches().size());
  EXPECT_EQ(uploads, 0);

  list.collect(Played("burst = 1\n sprite = 'star'").world);
  renderer.draw(list, kView);
  EXPECT_GT(uploads, 0);
}

TEST_P(GlState, BadArgumentsThrowAndAnEmptyViewportDoesNot) {
  GlRenderer renderer(gl_function);
  Played played("burst = 1");
  DrawList list;
  list.collect(played.world);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_THROW(renderer.draw(list, {}), std::invalid_argument);
  EXPECT_THROW(renderer.draw(list, {0, 0, nan, 1}), std::invalid_argument);
  EXPECT_THROW(renderer.shoot(played.world, {}, -1), std::invalid_argument);
  EXPECT_THROW(renderer.shoot(played.world, {.fade = 2}, 0), std::invalid_argument);
  EXPECT_THROW(renderer.shoot(played.world, {.width = 0}, 0), std::invalid_argument);
  glViewport(0, 0, 0, 0);
  renderer.draw(list, kView);
  renderer.shoot(played.world, {.fade = 0.5}, 1);
  EXPECT_EQ(played.world.steps(), 60U);
  EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
}

testing::AssertionResult fails_with(const std::function<void*(const char*)>& functions,
                                    const char* words) {
  try {
    const GlRenderer renderer(functions);
    return testing::AssertionFailure() << "it did not fail";
  } catch (const std::runtime_error& error) {
    return testing::AssertionResult(std::strstr(error.what(), words) != nullptr) << error.what();
  }
}

TEST(GlFailure, SaysWhatIsWrong) {
  EXPECT_TRUE(fails_with(nullptr, "glGetString was not found"));
  EXPECT_TRUE(fails_with(gl_function, "no OpenGL context is current"));

  const Context context(Dialect::core);
  EXPECT_TRUE(fails_with(replacing<void()>("glBindSampler", nullptr), "glBindSampler was not"));
  const auto old = +[](GLenum /*name*/) { return "OpenGL ES 2.0 Acme"; };
  EXPECT_TRUE(fails_with(replacing("glGetString", old), "needed, but this is OpenGL ES 2.0 Acme"));
  const PFNGLSHADERSOURCEPROC garble = [](GLuint shader, auto... /*source*/) {
    const char* const text = "#version 330\n#error garbled\n";
    glShaderSource(shader, 1, &text, nullptr);
  };
  EXPECT_TRUE(fails_with(replacing("glShaderSource", garble), "garbled"));
}

}  // namespace
}  // namespace mote::test
