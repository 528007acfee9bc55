// Draws quads: uploads them and their atlas, and makes one instanced call for each batch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "mote/draw_list.hpp"
#include "render/gl/api.hpp"
#include "render/gl/borrowed_state.hpp"
#include "render/gl/program.hpp"

namespace mote::gl {

/// It is made and used under a BorrowedState.
class Painter {
 public:
  explicit Painter(const Api& gl);

  /// The view and the viewport must have an area.
  void draw(const BorrowedState& state, std::span<const Quad> quads, std::span<const Batch> batches,
            const Atlas& atlas, const Rect& view);

 private:
  void upload(const Atlas& atlas);
  void upload(std::span<const Quad> quads);
  void look_through(const BorrowedState& state, const Rect& view, std::size_t frames) const;
  void start_at(std::size_t first) const;

  const Api& gl_;
  Program program_;
  int view_, to_clip_, from_window_, blend_;
  Object vertex_array_, buffer_;
  Texture atlas_, frames_;
  std::uint64_t atlas_version_ = 0;
  std::size_t room_ = 0;  // in quads
};

}  // namespace mote::gl
