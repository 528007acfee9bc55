// Draws quads: uploads them and their atlas, and makes one instanced draw call per batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "mote/draw_list.hpp"
#include "render/gl/api.hpp"
#include "render/gl/liquid_renderer.hpp"
#include "render/gl/program.hpp"
#include "render/gl/state_guard.hpp"

namespace mote::render::gl {

/// It must be constructed and used while a StateGuard exists.
class QuadRenderer {
 public:
  explicit QuadRenderer(const Api& gl);

  /// The view and the viewport must have an area.
  void draw(StateGuard& state, std::span<const Quad> quads, std::span<const Batch> batches,
            const Atlas& atlas, const Rect& view, std::span<const Material> materials = {});

 private:
  void upload(const Atlas& atlas);
  void upload(std::span<const Quad> quads);
  void draw_liquid(StateGuard& state, const Batch& batch, const ViewUniforms& view);
  void set_view(Viewport viewport, const ViewUniforms& view, std::size_t frames) const;
  void point_attributes_at(std::size_t first) const;

  const Api& gl_;
  Program program_;
  int view_, to_clip_, from_window_, blend_;
  Object vertex_array_, buffer_;
  Texture atlas_, frames_;
  std::optional<LiquidRenderer> liquid_;  // made when it is first needed
  std::uint64_t atlas_version_ = 0;
  std::size_t capacity_ = 0;  // in quads
};

}  // namespace mote::render::gl
