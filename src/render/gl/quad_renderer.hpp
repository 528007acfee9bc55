// Draws quads: uploads them and their atlas, and makes one instanced draw call per batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mote/draw_list.hpp"
#include "render/common/shaded.hpp"
#include "render/gl/api.hpp"
#include "render/gl/liquid_renderer.hpp"
#include "render/gl/quad_program.hpp"
#include "render/gl/shaded_renderer.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// It must be constructed and used while a StateGuard exists.
class QuadRenderer {
 public:
  explicit QuadRenderer(const Api& gl);

  /// The view and the viewport must have an area.
  void draw(StateGuard& state, std::span<const Quad> quads, std::span<const Batch> batches,
            const Atlas& atlas, const Rect& view, std::span<const Material> materials = {},
            const Shaded& shaded = {}, bool only_distortion = false);

 private:
  void upload(const Atlas& atlas);
  void upload(std::span<const Quad> quads);
  void draw_liquid(StateGuard& state, const Batch& batch, const ViewUniforms& view);
  ShadedRenderer& shaded_renderer();

  const Api& gl_;
  QuadProgram program_;
  Object vertex_array_, buffer_;
  Texture atlas_, frames_;
  // These are made when they are first needed.
  std::optional<LiquidRenderer> liquid_;
  std::optional<ShadedRenderer> shaded_;
  std::uint64_t atlas_version_ = 0;
  std::size_t capacity_ = 0;  // in quads
};

}  // namespace mote::render::gl
