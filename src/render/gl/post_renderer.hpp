// Takes a finished picture to the caller's viewport, through bloom, tone mapping and pixel art.
#pragma once

#include <array>
#include <deque>

#include "mote/post.hpp"
#include "render/common/post.hpp"
#include "render/gl/program.hpp"
#include "render/gl/render_target.hpp"

namespace mote::render::gl {

/// It must be constructed and used while a StateGuard exists.
class PostRenderer {
 public:
  struct Source {
    /// As in render/cpu/post_kernel.hpp: drawn over the background's colour, with an alpha of 0.
    const RenderTarget& picture;
    Color background;  ///< With its true alpha.
    float scale;       ///< Its pixels in a unit of the world.
    Rect shown;        ///< The part that fills the viewport, in its pixels from the top left.
  };

  explicit PostRenderer(const Api& gl);

  /// Blends the result over the viewport's contents, or replaces them.
  void draw(StateGuard& state, const Source& source, const Post& post, bool blend);

 private:
  /// Leaves the glow in the plan's base level.
  void blur(StateGuard& state, const Source& source, const Post& post, const BloomPlan& plan);
  void set_pixel_art(const Post& post) const;

  const Api& gl_;
  Program bloom_, develop_;
  int bloom_background_, mode_, background_, to_picture_, tone_, pixel_art_, outline_;
  std::array<int, Post::kMaxPaletteSize / 4> palette_{};
  Object vertex_array_;
  std::deque<RenderTarget> levels_;  ///< From level 1.
};

}  // namespace mote::render::gl
