// Draws a batch of drops as one surface: into a field of two textures, and from there to the
// target.
#pragma once

#include <array>

#include "mote/draw_list.hpp"
#include "render/gl/api.hpp"
#include "render/gl/program.hpp"
#include "render/gl/render_target.hpp"
#include "render/gl/state_guard.hpp"
#include "render/gl/view_uniforms.hpp"

namespace mote::render::gl {

/// It must be constructed and used while a StateGuard exists.
class LiquidRenderer {
 public:
  explicit LiquidRenderer(const Api& gl);

  /// The bound vertex array must point at the batch's quads. It changes the program, the blending
  /// and the textures.
  void draw(StateGuard& state, const Batch& batch, const ViewUniforms& view,
            const BlendFactors& factors);

 private:
  const Api& gl_;
  Program drops_, surface_;
  int view_, to_clip_, opacity_, origin_, blend_;
  std::array<RenderTarget, 2> targets_;  ///< The colour, and the opacity.
};

}  // namespace mote::render::gl
