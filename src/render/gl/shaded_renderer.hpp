// Draws the batches of Material::shaded. Erasers and distortions are drawn into a field, which is
// then applied to a copy of the picture.
#pragma once

#include <cstddef>
#include <span>

#include "mote/draw_list.hpp"
#include "render/gl/quad_program.hpp"
#include "render/gl/render_target.hpp"

namespace mote::render::gl {

/// It must be constructed and used while a StateGuard exists.
class ShadedRenderer {
 public:
  struct Scene {
    const Atlas& atlas;
    const Texture& atlas_texture;
    const Texture& frame_table;
    const ViewUniforms& view;
  };

  explicit ShadedRenderer(const Api& gl);

  /// Copies the viewport, for the erasers that follow. It changes the textures.
  void copy_picture(StateGuard& state);

  /// The bound vertex array must point at the batch's quads. It changes the program, the blending,
  /// the array buffer and the textures.
  void draw(StateGuard& state, const Scene& scene, Blend blend, const Shading& shading,
            std::span<const QuadDetail> details);

 private:
  void upload(std::span<const QuadDetail> details);
  void draw_quads(const StateGuard& state, const Scene& scene, Blend blend, const Shading& shading,
                  std::size_t count) const;
  void apply_field(const StateGuard& state, const ViewUniforms& view, const Shading& shading) const;

  const Api& gl_;
  QuadProgram quads_;
  Program apply_;
  int modes_, flags_, maps_, numbers_, color_map_, viewport_, mode_;
  Object buffer_;

  RenderTarget field_, copy_;
  bool copy_has_8_bits_ = false;
};

}  // namespace mote::render::gl
