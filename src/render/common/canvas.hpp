// Maps a scene's canvas onto a picture of any size.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "base/error.hpp"
#include "mote/draw_list.hpp"
#include "mote/effect.hpp"
#include "mote/types.hpp"
#include "render/common/post.hpp"

namespace mote::render {

/// Scales a canvas uniformly to fit a picture, and centres it. All sides must be at least 1 pixel.
class CanvasFit {
 public:
  CanvasFit(const Canvas& canvas, int width, int height)
      : center_(canvas.center),
        width_(width),
        height_(height),
        scale_(std::min(width_ / canvas.width, height_ / canvas.height) * canvas.scale) {}

  /// Pixels per world unit.
  [[nodiscard]] float scale() const { return static_cast<float>(scale_); }

  /// The position of the world's origin in the picture, in pixels.
  [[nodiscard]] Vec2 origin() const {
    return {static_cast<float>(width_ / 2 - center_.x * scale_),
            static_cast<float>(height_ / 2 - center_.y * scale_)};
  }

  /// The part of the world that the picture shows.
  [[nodiscard]] Rect visible_rect() const {
    const auto x = static_cast<float>(width_ / scale_ / 2);
    const auto y = static_cast<float>(height_ / scale_ / 2);
    return {center_.x - x, center_.y - y, center_.x + x, center_.y + y};
  }

 private:
  Vec2 center_;
  double width_, height_, scale_;
};

/// The premultiplied colour that shows where nothing is drawn. The canvas's own alpha is ignored.
inline Color clear_color(const Canvas& canvas, bool transparent) {
  const Color color = canvas.background;
  return transparent ? Color{0, 0, 0, 0} : Color{color.r, color.g, color.b, 255};
}

/// Throws std::invalid_argument if the canvas's fade, scale or post is out of range.
inline void check_canvas(const Canvas& canvas) {
  check_post(canvas.post);
  if (!(canvas.scale >= 1e-6 && canvas.scale <= 1e5)) {
    throw_or_abort(std::invalid_argument("a canvas's scale must be from 1e-6 to 1e5"));
  }
  if (!(canvas.fade >= 0 && canvas.fade <= 1)) {
    throw_or_abort(std::invalid_argument("a canvas's fade must be from 0 to 1"));
  }
}

}  // namespace mote::render
