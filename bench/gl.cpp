// The time of GlRenderer::draw at 1920 x 1080, beside that of Film::draw on one thread. It needs no
// display, and runs on whichever GL the system's EGL offers. The scenes have no target.

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include "mote/gl.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <string>

#include "mote/film.hpp"
#include "mote/scene.hpp"
#include "mote/world.hpp"

namespace {

constexpr int kWidth = 1920;
constexpr int kHeight = 1080;
constexpr double kSecondsForEach = 0.5;

/// Makes a context of OpenGL 3.3 current, with a framebuffer that lasts until the program ends.
bool open_context() {
  EGLDisplay display =
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                               EGL_NONE};
  eglInitialize(display, nullptr, nullptr);
  eglBindAPI(EGL_OPENGL_API);
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
  if (context == EGL_NO_CONTEXT) return false;
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  GLuint framebuffer = 0;
  GLuint color = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glGenRenderbuffers(1, &color);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, kWidth, kHeight);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  glViewport(0, 0, kWidth, kHeight);
  return true;
}

using Clock = std::chrono::steady_clock;

template <class Work>
double milliseconds_of(Work work) {
  const Clock::time_point start = Clock::now();
  work();
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

/// Calls `timed`, which returns milliseconds, for a while and at least thrice. Returns the least.
template <class Timed>
double best_of(Timed timed) {
  const Clock::time_point end = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                                   std::chrono::duration<double>(kSecondsForEach));
  double best = timed();
  for (int run = 1; run < 3 || Clock::now() < end; ++run) best = std::min(best, timed());
  return best;
}

mote::Effect parse(std::string_view text) {
  return mote::parse_scene(text, "bench").effect.value();
}

mote::Effect built_in(std::string_view name) {
  for (const mote::BuiltInScene& scene : mote::built_in_scenes()) {
    if (scene.name == name) return parse(scene.text);
  }
  throw std::invalid_argument("there is no built-in scene " + std::string(name));
}

mote::Effect discs(int count) {
  return parse(
      fmt::format("[[emitter]]\nburst = {}\nlifetime = 9\nsize = [4, 12]\nalpha = 0.5\n"
                  "shape = {{ type = 'rect', size = [{}, {}] }}",
                  count, kWidth, kHeight));
}

/// Plays `side` x `side` instances across the picture, and times one frame of them.
void measure(mote::GlRenderer& renderer, std::string_view name, const mote::Effect& effect,
             int side, double time, const mote::Post& post = {}) {
  mote::World world({.max_particles = static_cast<std::size_t>(side * side) * effect.capacity()});
  const auto place = [&](int cell, float extent) {
    return extent * ((static_cast<float>(cell) + 0.5F) / static_cast<float>(side) - 0.5F);
  };
  for (int i = 0; i < side * side; ++i)
    world.play(effect, {.position = {place(i % side, kWidth), place(i / side, kHeight)}});
  world.advance_to(time);
  mote::DrawList list;
  list.collect(world);

  const auto draw = [&] {
    glClear(GL_COLOR_BUFFER_BIT);
    renderer.draw(list, {-kWidth / 2.F, -kHeight / 2.F, kWidth / 2.F, kHeight / 2.F}, post);
  };
  const double call = best_of([&] {
    glFinish();
    return milliseconds_of(draw);
  });
  const double whole = best_of([&] {
    glFinish();
    return milliseconds_of([&] {
      draw();
      glFinish();
    });
  });
  mote::Canvas canvas;
  canvas.width = kWidth;
  canvas.height = kHeight;
  canvas.post = post;
  mote::Film film(canvas);
  const double cpu = best_of([&] { return milliseconds_of([&] { film.draw(list, {}); }); });
  fmt::print("{:<28}{:>9}{:>9}{:>10.3f}{:>10.3f}{:>10.2f}{:>9.1f}\n", name, list.quads().size(),
             list.batches().size(), call, whole, cpu, cpu / whole);
}

}  // namespace

int main() {
  if (!open_context()) {
    std::fputs("EGL has no OpenGL 3.3 without a display\n", stderr);
    return 1;
  }
  mote::GlRenderer renderer(
      [](const char* name) { return reinterpret_cast<void*>(eglGetProcAddress(name)); });
  fmt::print("{}\n\n{:<28}{:>9}{:>9}{:>10}{:>10}{:>10}{:>9}\n",
             reinterpret_cast<const char*>(glGetString(GL_RENDERER)), "", "quads", "batches",
             "call, ms", "done, ms", "CPU, ms", "ratio");
  const mote::Post bloom{.bloom_strength = 1, .bloom_threshold = 0.25F, .bloom_radius = 64};
  measure(renderer, "discs", discs(100'000), 1, 1);
  measure(renderer, "discs, with bloom", discs(100'000), 1, 1, bloom);
  measure(renderer, "discs, a million", discs(1'000'000), 1, 1);
  for (const char* name : {"campfire", "portal", "grand-fireworks"})
    measure(renderer, fmt::format("100 of {}", name), built_in(name), 10, 3);
  measure(renderer, "100 of blast", built_in("blast"), 10, 0.2);
  measure(renderer, "dam-break", built_in("dam-break"), 1, 1);
}
