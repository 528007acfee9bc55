// A GL context with no display, and ways to compare its pictures with the CPU's.
#pragma once

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "mote/gl.hpp"

namespace mote::test {

enum class Dialect { core, es };

inline void* gl_function(const char* name) {
  return reinterpret_cast<void*>(eglGetProcAddress(name));
}

/// The GL's functions, with one replaced.
template <class Function>
auto replacing(const char* replaced, Function* function) {
  return [=](const char* name) {
    return std::strcmp(name, replaced) == 0 ? reinterpret_cast<void*>(function) : gl_function(name);
  };
}

/// A context that is current while the object exists, with a framebuffer bound.
class Context {
 public:
  explicit Context(Dialect dialect) {
    const bool es = dialect == Dialect::es;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                 es ? 0 : 3, EGL_NONE};
    eglInitialize(display_, nullptr, nullptr);
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    if (context_ == EGL_NO_CONTEXT) throw std::runtime_error("these tests need Mesa's EGL");
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, renderbuffers_);
  }
  ~Context() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Makes the framebuffer and the viewport this large, and fills them.
  void start(int width, int height, Color color = {}, GLenum format = GL_RGBA8) {
    width_ = width;
    height_ = height;
    const auto attach = [&](GLuint name, GLenum internal_format, GLenum point) {
      glBindRenderbuffer(GL_RENDERBUFFER, name);
      glRenderbufferStorage(GL_RENDERBUFFER, internal_format, width, height);
      glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
    };
    attach(renderbuffers_[0], format, GL_COLOR_ATTACHMENT0);
    attach(renderbuffers_[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
    glViewport(0, 0, width, height);
    const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
    glClearColor(unit(color.r), unit(color.g), unit(color.b), unit(color.a));
    glClear(GL_COLOR_BUFFER_BIT);
  }

  /// In rows from the top.
  [[nodiscard]] std::vector<Color> pixels() const {
    std::vector<Color> bottom_up(static_cast<std::size_t>(width_) * height_);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, bottom_up.data());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    std::vector<Color> rows;
    for (auto end = bottom_up.end(); end != bottom_up.begin(); end -= width_) {
      rows.insert(rows.end(), end - width_, end);
    }
    return rows;
  }

 private:
  EGLDisplay display_ =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  EGLContext context_;
  GLuint renderbuffers_[2]{};
  int width_ = 0;
  int height_ = 0;
};

struct GlTest : testing::TestWithParam<Dialect> {
  Context context{GetParam()};
};

inline std::string dialect_name(const testing::TestParamInfo<Dialect>& info) {
  return info.param == Dialect::es ? "Es" : "Core";
}

#define MOTE_ON_EACH_GL(suite) \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Dialect::core, Dialect::es), dialect_name)

/// The mean difference in 8-bit levels, over the pixels that are not background in both pictures.
/// Each pixel counts with the channel that differs most. It is NaN, and so fails any comparison, if
/// both pictures are blank.
inline double mean_difference(std::span<const Color> a, std::span<const Color> b,
                              Color background) {
  double sum = 0;
  double touched = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] == background && b[i] == background) continue;
    sum += std::max({std::abs(a[i].r - b[i].r), std::abs(a[i].g - b[i].g),
                     std::abs(a[i].b - b[i].b), std::abs(a[i].a - b[i].a)});
    ++touched;
  }
  return sum / touched;
}

}  // namespace mote::test
