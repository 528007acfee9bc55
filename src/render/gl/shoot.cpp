// GlRenderer::shoot() advances a world, collects its draw list and hands that to the renderer.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "mote/gl.hpp"
#include "mote/world.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/common/canvas.hpp"
#include "render/common/constants.hpp"
#include "render/gl/renderer_impl.hpp"

namespace mote {

void GlRenderer::shoot(World& world, const Canvas& canvas, double time,
                       const ShotOptions& options) {
  const render::PictureTime picture(time);
  if (canvas.width < 1 || canvas.height < 1) {
    throw std::invalid_argument("a canvas's sides must be at least 1 pixel");
  }
  render::check_canvas(canvas);
  if (options.view) render::gl::check_view(*options.view);

  render::gl::StateGuard state(impl_->api);
  const render::gl::Viewport viewport = state.viewport();
  if (viewport.empty()) {
    wipe();
    return world.advance_to(time);
  }
  render::gl::PingPongTargets& targets = impl_->targets;
  render::gl::ShootState& kept = impl_->shoot;
  const Color background = render::clear_color(canvas, options.transparent);
  const Rect view = options.view.value_or(
      render::CanvasFit(canvas, viewport.width, viewport.height).visible_rect());
  const float zoom = std::clamp(
      static_cast<float>(viewport.width) / std::abs(view.right - view.left), 1e-20F, 1e20F);
  const auto draw_world = [&] {
    kept.list.collect(world, {.markers = canvas.markers, .zoom = zoom});
    impl_->draw(state, kept.list, view);
  };

  if (canvas.fade == 1) {
    wipe();
    world.advance_to(time);
    targets.clear(state, background);
    return draw_world();
  }

  // A picture that is a stamp stays on the back target, and joins the afterimage only when time
  // moves on. So a paused world can be shot again through another view.
  const bool restart = kept.wiped || time < kept.last_time;
  if (restart) {
    kept.schedule = {};
  } else if (kept.stamp_on_back && kept.schedule.next_stamp() < picture.stamp) {
    targets.swap();
    kept.schedule.mark_stamped();
  }
  kept.wiped = true;  // in case anything throws
  targets.prepare(state, background, restart);

  // A world that ran before its first picture cannot show the stamps of that time.
  const std::uint64_t unseen_steps = restart ? world.steps() : 0;
  kept.schedule.skip_faded(picture, canvas.fade, render::kFadeCutoff);
  kept.schedule.catch_up(picture, [&](double stamp_time) {
    world.advance_to(stamp_time);
    if (unseen_steps > 0 && world.steps() == unseen_steps) return;
    targets.fade(state, background, canvas.fade);
    draw_world();
    targets.swap();
  });
  world.advance_to(picture.seconds);
  targets.fade(state, background, canvas.fade);
  draw_world();
  targets.present(state);
  kept.stamp_on_back = picture.on_stamp;
  kept.last_time = time;
  kept.wiped = false;
}

void GlRenderer::wipe() { impl_->shoot.wiped = true; }

}  // namespace mote
