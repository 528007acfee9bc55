// Textures that mote draws into, and ImGui shows.
#pragma once

#include <imgui.h>

#include "mote/types.hpp"

namespace mote::editor {

void* find_gl_function(const char* name);

/// Makes the window the target again, and clears it.
void clear_screen();

/// Its colours are premultiplied, and its rows run from the bottom.
class Surface {
 public:
  Surface() = default;
  ~Surface();
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  [[nodiscard]] bool empty() const { return texture_ == 0; }

  /// Gives it a size in pixels, and says whether that is new. The contents are then lost.
  bool resize(ImVec2 pixels);

  /// Makes it the framebuffer and the viewport.
  void target() const;

  void upload(int width, int height, const Color* pixels);

  /// Lays it over what is there.
  void show(ImVec2 low, ImVec2 high, float rounding = 0) const;

 private:
  unsigned texture_ = 0;
  unsigned framebuffer_ = 0;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace mote::editor
