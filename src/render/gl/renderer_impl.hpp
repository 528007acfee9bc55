// The state of a GlRenderer. renderer.cpp draws lists with it, and shoot.cpp plays worlds.
#pragma once

#include <memory>

#include "mote/draw_list.hpp"
#include "mote/gl.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/gl/api.hpp"
#include "render/gl/ping_pong_targets.hpp"
#include "render/gl/post_renderer.hpp"
#include "render/gl/quad_renderer.hpp"
#include "render/gl/state_guard.hpp"

namespace mote {

namespace render::gl {

/// What GlRenderer::shoot() keeps from one call to the next.
struct ShootState {
  DrawList list;
  AfterimageSchedule schedule;  ///< Of the front target.
  bool wiped = true;            ///< Whether the next call starts a new afterimage.
  bool stamp_on_back = false;   ///< Whether the back target holds the schedule's next stamp.
  double last_time = 0;
};

/// Throws std::invalid_argument if the view has no area or is not finite.
void check_view(const Rect& view);

}  // namespace render::gl

struct GlRenderer::Impl {
  explicit Impl(const render::gl::Api& functions)
      : api(functions), quads(api), targets(api), layer(api) {}

  void draw(render::gl::StateGuard& state, const DrawList& list, const Rect& view,
            bool only_distortion = false) {
    quads.draw(state, list.quads(), list.batches(), list.atlas(), view, list.materials(),
               {list.shadings(), list.details()}, only_distortion);
  }

  render::gl::PostRenderer& post_renderer() {
    if (!post) post = std::make_unique<render::gl::PostRenderer>(api);
    return *post;
  }

  render::gl::Api api;
  render::gl::QuadRenderer quads;
  render::gl::PingPongTargets targets;
  render::gl::RenderTarget layer;                  ///< For draw() with a Post.
  std::unique_ptr<render::gl::PostRenderer> post;  ///< Made when it is first needed.
  render::gl::ShootState shoot;
};

}  // namespace mote
