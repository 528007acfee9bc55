// GlRenderer::shoot() advances a world, collects its draw list and hands that to the renderer.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "base/error.hpp"
#include "mote/gl.hpp"
#include "mote/world.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/common/canvas.hpp"
#include "render/common/constants.hpp"
#include "render/gl/renderer_impl.hpp"

namespace mote {
namespace {

/// What is drawn, before it is taken to the viewport.
struct DrawnArea {
  Rect view;
  render::gl::Viewport size;
  Rect shown;  ///< In its pixels.
  bool enlarged = false;
};

/// Pixel art is drawn in the canvas's own pixels, unless those are smaller than the viewport's.
DrawnArea choose_area(const Canvas& canvas, const Rect& view, render::gl::Viewport viewport) {
  const DrawnArea direct{
      view,
      {0, 0, viewport.width, viewport.height},
      {0, 0, static_cast<float>(viewport.width), static_cast<float>(viewport.height)}};
  if (canvas.antialias) return direct;
  const double corner[] = {canvas.center.x - canvas.width / canvas.scale / 2,
                           canvas.center.y - canvas.height / canvas.scale / 2};
  const auto to_pixels = [&](float place, int axis) {
    return (place - corner[axis]) * canvas.scale;
  };
  const double low[] = {to_pixels(view.left, 0), to_pixels(view.top, 1)};
  const double high[] = {to_pixels(view.right, 0), to_pixels(view.bottom, 1)};
  constexpr double kSlack = 1e-3;
  const auto is_enlarged = [&](int axis, int side) {
    return high[axis] - low[axis] > 2 * kSlack && high[axis] - low[axis] < side - kSlack;
  };
  if (!is_enlarged(0, viewport.width) || !is_enlarged(1, viewport.height)) return direct;
  const double first[] = {std::floor(low[0] + kSlack), std::floor(low[1] + kSlack)};
  const double end[] = {std::ceil(high[0] - kSlack), std::ceil(high[1] - kSlack)};
  const auto to_world = [&](const double* pixels, int axis) {
    return static_cast<float>(corner[axis] + pixels[axis] / canvas.scale);
  };
  const auto within = [&](const double* pixels, int axis) {
    return static_cast<float>(pixels[axis] - first[axis]);
  };
  return {{to_world(first, 0), to_world(first, 1), to_world(end, 0), to_world(end, 1)},
          {0, 0, static_cast<int>(end[0] - first[0]), static_cast<int>(end[1] - first[1])},
          {within(low, 0), within(low, 1), within(high, 0), within(high, 1)},
          true};
}

}  // namespace

void GlRenderer::shoot(World& world, const Canvas& canvas, double time,
                       const ShotOptions& options) {
  const render::PictureTime picture(time);
  if (canvas.width < 1 || canvas.height < 1) {
    throw_or_abort(std::invalid_argument("a canvas's sides must be at least 1 pixel"));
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
  const DrawnArea area =
      choose_area(canvas,
                  options.view.value_or(
                      render::CanvasFit(canvas, viewport.width, viewport.height).visible_rect()),
                  viewport);
  const Rect& view = area.view;
  const bool high_range = render::has_high_range(canvas);
  const bool has_post = render::has_post(canvas.post) || area.enlarged;
  const Color backdrop = render::clear_color(canvas, options.transparent);
  const Color background = has_post ? Color{backdrop.r, backdrop.g, backdrop.b, 0} : backdrop;
  const float zoom = std::clamp(
      static_cast<float>(area.size.width) / std::abs(view.right - view.left), 1e-20F, 1e20F);
  const auto draw_world = [&] {
    kept.list.collect(world, {.markers = canvas.markers, .zoom = zoom});
    impl_->draw(state, kept.list, view);
  };

  const auto draw_and_present = [&] {
    targets.fade(state, background, canvas.fade);
    draw_world();
    if (!has_post) return targets.present(state);
    impl_->post_renderer().draw(state, {targets.back(), backdrop, zoom, area.shown}, canvas.post,
                                false);
  };

  if (canvas.fade == 1) {
    wipe();
    world.advance_to(time);
    if (!high_range && !has_post) {
      targets.clear(state, background);
      return draw_world();
    }
    targets.prepare(state, area.size, high_range, background, false);
    return draw_and_present();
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
  targets.prepare(state, area.size, high_range, background, restart);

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
  draw_and_present();
  kept.stamp_on_back = picture.on_stamp;
  kept.last_time = time;
  kept.wiped = false;
}

void GlRenderer::wipe() { impl_->shoot.wiped = true; }

}  // namespace mote
