// Textures that mote draws into, and ImGui shows.
#pragma once

#include <imgui.h>

#include "effect/image/image.hpp"

namespace mote::editor {

void* find_gl_function(const char* name);

/// Binds the window's framebuffer, and clears it.
void clear_screen();

/// Its colours are premultiplied.
class RenderTexture {
 public:
  RenderTexture() = default;
  ~RenderTexture();
  RenderTexture(const RenderTexture&) = delete;
  RenderTexture& operator=(const RenderTexture&) = delete;

  [[nodiscard]] bool empty() const { return texture_ == 0; }
  [[nodiscard]] ImVec2 size() const {
    return {static_cast<float>(width_), static_cast<float>(height_)};
  }

  /// Sets the size in pixels. Returns true if it changed, which discards the contents.
  bool resize(ImVec2 pixels);

  /// Binds it as the framebuffer, and sets the viewport.
  void target() const;

  /// Throws std::runtime_error, and changes nothing, if the image is too large for the GL.
  void upload(const Image& image);

  /// Whether magnified pixels are squares.
  void set_sharp(bool sharp) const;

  /// Fills it with a colour, and copies `image` to a rectangle, in pixels from its top left.
  void fill(Color color, const RenderTexture& image, ImVec2 low, ImVec2 high) const;

  /// Draws it in the current window, with alpha blending.
  void show(ImVec2 low, ImVec2 high, float rounding = 0) const;

 private:
  void allocate(int width, int height, const Color* pixels);

  unsigned texture_ = 0;
  unsigned framebuffer_ = 0;
  int width_ = 0;
  int height_ = 0;
  bool top_down_ =
      false;  ///< The rows of an image run from the top, and those that GL draws do not.
};

}  // namespace mote::editor
