// Textures that mote draws into, and ImGui shows.
#pragma once

#include <imgui.h>

#include "mote/types.hpp"

namespace mote::editor {

void* find_gl_function(const char* name);

/// Binds the window's framebuffer, and clears it.
void clear_screen();

/// Its colours are premultiplied, and its rows run from the bottom.
class RenderTexture {
 public:
  RenderTexture() = default;
  ~RenderTexture();
  RenderTexture(const RenderTexture&) = delete;
  RenderTexture& operator=(const RenderTexture&) = delete;

  [[nodiscard]] bool empty() const { return texture_ == 0; }

  /// Sets the size in pixels. Returns true if it changed, which discards the contents.
  bool resize(ImVec2 pixels);

  /// Binds it as the framebuffer, and sets the viewport.
  void target() const;

  void upload(int width, int height, const Color* pixels);

  /// Draws it in the current window, with alpha blending.
  void show(ImVec2 low, ImVec2 high, float rounding = 0) const;

 private:
  unsigned texture_ = 0;
  unsigned framebuffer_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace mote::editor
