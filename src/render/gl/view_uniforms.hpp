#pragma once

#include <algorithm>
#include <cmath>

#include "mote/types.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// How shaders get from the world to their pixels, and from there to the viewport. Their pixels are
/// square. Where the view is stretched, they are those of the coarser axis.
struct ViewUniforms {
  ViewUniforms(const StateGuard& state, const Rect& view)
      : corner{view.left, view.top}, up(state.flipped() ? -1.F : 1.F) {
    const Vec2 window{static_cast<float>(state.viewport().width),
                      static_cast<float>(state.viewport().height)};
    const Vec2 world{view.right - view.left, view.bottom - view.top};
    scale = std::min(window.x / std::abs(world.x), window.y / std::abs(world.y));
    const Vec2 pixels{world.x * scale, world.y * scale};
    to_clip = {2 / pixels.x, -2 * up / pixels.y};
    per_window_pixel = {pixels.x / window.x, pixels.y / window.y};
  }

  Vec2 corner;
  float up;
  float scale;
  Vec2 to_clip;
  Vec2 per_window_pixel;
};

}  // namespace mote::render::gl
