// The state of a GlRenderer. renderer.cpp draws lists with it, and shoot.cpp plays worlds.
#pragma once

#include "mote/draw_list.hpp"
#include "mote/gl.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/gl/api.hpp"
#include "render/gl/ping_pong_targets.hpp"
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
  Impl(const render::gl::Api& functions, render::gl::StateGuard& state)
      : api(functions), quads(api), targets(api, state) {}

  void draw(render::gl::StateGuard& state, const DrawList& list, const Rect& view) {
    quads.draw(state, list.quads(), list.batches(), list.atlas(), view, list.materials());
  }

  render::gl::Api api;
  render::gl::QuadRenderer quads;
  render::gl::PingPongTargets targets;
  render::gl::ShootState shoot;
};

}  // namespace mote
