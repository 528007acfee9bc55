#include "editor/render_texture.hpp"

#include <SDL_opengl.h>
#include <SDL_video.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

// GL functions are loaded at run time, so that the editor can start without GL and report that.
#define MOTE_GL(name) reinterpret_cast<decltype(&(name))>(find_gl_function(#name))

namespace mote::editor {

void* find_gl_function(const char* name) { return SDL_GL_GetProcAddress(name); }

void clear_screen() {
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, 0);
  MOTE_GL(glClearColor)(0.07F, 0.075F, 0.094F, 1);
  MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT);
}

RenderTexture::~RenderTexture() {
  MOTE_GL(glDeleteFramebuffers)(1, &framebuffer_);
  MOTE_GL(glDeleteTextures)(1, &texture_);
}

void RenderTexture::allocate(int width, int height, const Color* pixels) {
  if (empty()) {
    MOTE_GL(glGenTextures)(1, &texture_);
    MOTE_GL(glGenFramebuffers)(1, &framebuffer_);
  }
  width_ = width;
  height_ = height;
  top_down_ = pixels != nullptr;
  MOTE_GL(glBindTexture)(GL_TEXTURE_2D, texture_);
  MOTE_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  MOTE_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  MOTE_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  const auto define = MOTE_GL(glTexImage2D);
  define(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

void RenderTexture::upload(const Image& image) {
  GLint limit = 0;
  MOTE_GL(glGetIntegerv)(GL_MAX_TEXTURE_SIZE, &limit);
  if (std::max(image.width, image.height) > limit) {
    throw std::runtime_error("This display cannot show an image of more than " +
                             std::to_string(limit) + " pixels a side");
  }
  allocate(image.width, image.height, image.pixels.data());
}

void RenderTexture::set_sharp(bool sharp) const {
  MOTE_GL(glBindTexture)(GL_TEXTURE_2D, texture_);
  MOTE_GL(glTexParameteri)(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sharp ? GL_NEAREST : GL_LINEAR);
}

void RenderTexture::fill(Color color, const RenderTexture& image, ImVec2 low, ImVec2 high) const {
  const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  const auto whole = [](float pixels) { return static_cast<GLint>(std::lround(pixels)); };
  image.target();
  target();
  MOTE_GL(glClearColor)(share(color.r), share(color.g), share(color.b), share(color.a));
  MOTE_GL(glClear)(GL_COLOR_BUFFER_BIT);
  MOTE_GL(glBindFramebuffer)(GL_READ_FRAMEBUFFER, image.framebuffer_);
  const auto blit = MOTE_GL(glBlitFramebuffer);
  blit(0, 0, image.width_, image.height_, whole(low.x), height_ - whole(low.y), whole(high.x),
       height_ - whole(high.y), GL_COLOR_BUFFER_BIT, GL_LINEAR);
  target();
}

bool RenderTexture::resize(ImVec2 pixels) {
  const int width = std::max(1, static_cast<int>(std::lround(pixels.x)));
  const int height = std::max(1, static_cast<int>(std::lround(pixels.y)));
  if (width == width_ && height == height_) return false;
  allocate(width, height, nullptr);
  return true;
}

void RenderTexture::target() const {
  MOTE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, framebuffer_);
  MOTE_GL(glFramebufferTexture2D)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
  MOTE_GL(glViewport)(0, 0, width_, height_);
}

void RenderTexture::show(ImVec2 low, ImVec2 high, float rounding) const {
  if (empty()) return;
  ImDrawList& draw = *ImGui::GetWindowDrawList();
  // The soft edge of a rounded picture is not premultiplied, but such pictures are opaque.
  if (rounding == 0) {
    draw.AddCallback(
        [](auto, auto) {
          MOTE_GL(glBlendFunc)
          (GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        },
        nullptr);
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui keeps the name of a texture in a pointer.
  auto* const name = reinterpret_cast<ImTextureID>(std::uintptr_t{texture_});
  const float top = top_down_ ? 0 : 1;
  draw.AddImageRounded(name, low, high, {0, top}, {1, 1 - top}, IM_COL32_WHITE, rounding,
                       ImDrawFlags_RoundCornersTop);
  draw.AddCallback(
      [](auto, auto) {
        MOTE_GL(glBlendFunc)
        (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
      },
      nullptr);
}

}  // namespace mote::editor
