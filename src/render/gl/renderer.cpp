#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "mote/gl.hpp"
#include "mote/world.hpp"
#include "render/gl/api.hpp"
#include "render/gl/borrowed_state.hpp"
#include "render/gl/painter.hpp"
#include "render/gl/plates.hpp"

namespace mote {
namespace {

// As in a Film.
constexpr double kStampsPerSecond = 60;
constexpr double kOnTheStamp = 1e-6;  // in stamps
constexpr double kFaintest = 0x1p-12;

void check(const Rect& view) {
  if (!std::isnormal(view.right - view.left) || !std::isnormal(view.bottom - view.top)) {
    throw std::invalid_argument("a view must be finite, and have a width and a height");
  }
}

void check(const Canvas& canvas, double time) {
  if (!(time >= 0) || !std::isfinite(time)) {
    throw std::invalid_argument("the time of a picture must be finite and not negative");
  }
  if (canvas.width < 1 || canvas.height < 1) {
    throw std::invalid_argument("a canvas's sides must be at least 1 pixel");
  }
  if (!(canvas.fade >= 0 && canvas.fade <= 1)) {
    throw std::invalid_argument("a canvas's fade must be from 0 to 1");
  }
}

bool is_empty(gl::Area area) { return area.width < 1 || area.height < 1; }

Rect fitted(const Canvas& canvas, gl::Area area) {
  const double scale = std::min(1.0 * area.width / canvas.width, 1.0 * area.height / canvas.height);
  const auto x = static_cast<float>(area.width / scale / 2);
  const auto y = static_cast<float>(area.height / scale / 2);
  return {canvas.center.x - x, canvas.center.y - y, canvas.center.x + x, canvas.center.y + y};
}

/// The first stamp that leaves any trace by the `last`.
double first_remembered(double last, double fade) {
  return fade > 0 ? last - std::ceil(std::log(kFaintest) / std::log1p(-fade)) : 0;
}

/// What a call of shoot() asks for.
struct Shot {
  World& world;
  const Canvas& canvas;
  double time;
  Rect view;
  Color background;
};

}  // namespace

struct GlRenderer::Impl {
  Impl(const gl::Api& functions, gl::BorrowedState& state)
      : api(functions), painter(api), plates(api, state) {}

  void draw(const gl::BorrowedState& state, const DrawList& quads, const Rect& view) {
    painter.draw(state, quads.quads(), quads.batches(), quads.atlas(), view);
  }

  void draw_world(const gl::BorrowedState& state, const Shot& shot) {
    list.collect(shot.world, {.markers = shot.canvas.markers});
    draw(state, list, shot.view);
  }

  void expose(gl::BorrowedState& state, const Shot& shot) {
    plates.fade(state, shot.background, shot.canvas.fade);
    draw_world(state, shot);
  }

  // A picture that falls on a stamp stays on the back plate, and becomes the afterimage only when
  // time moves on. So a paused world can be shot again, through another view.
  void shoot_with_afterimage(gl::BorrowedState& state, const Shot& shot) {
    const double stamps = shot.time * kStampsPerSecond;
    const double nearest = std::round(stamps);
    const bool on_stamp = std::abs(stamps - nearest) <= kOnTheStamp;
    const double end = on_stamp ? nearest : std::ceil(stamps);  // the stamps before it are past

    const bool afresh = wiped || shot.time < last_time;
    if (afresh) next_stamp = 0;
    if (!afresh && stamp_on_back && next_stamp < end) {
      plates.swap();
      ++next_stamp;
    }
    wiped = true;  // if anything throws
    plates.prepare(state, shot.background, afresh);

    // A world that has run before its first shot cannot show the stamps of that time.
    const std::uint64_t unseen_steps = afresh ? shot.world.steps() : 0;
    next_stamp = std::max(next_stamp, first_remembered(end, shot.canvas.fade));
    for (; next_stamp < end; ++next_stamp) {
      shot.world.advance_to(next_stamp / kStampsPerSecond);
      if (unseen_steps > 0 && shot.world.steps() == unseen_steps) continue;
      expose(state, shot);
      plates.swap();
    }
    shot.world.advance_to(on_stamp ? nearest / kStampsPerSecond : shot.time);
    expose(state, shot);
    plates.show(state);
    stamp_on_back = on_stamp;
    last_time = shot.time;
    wiped = false;
  }

  gl::Api api;
  gl::Painter painter;
  gl::Plates plates;
  DrawList list;
  bool wiped = true;
  bool stamp_on_back = false;
  double next_stamp = 0;  // a whole number: the first that the front plate lacks
  double last_time = 0;
};

GlRenderer::GlRenderer(const std::function<void*(const char* name)>& get_proc_address) {
  const gl::Api api(get_proc_address);
  gl::BorrowedState state(api);
  impl_ = std::make_unique<Impl>(api, state);
}

GlRenderer::~GlRenderer() = default;
GlRenderer::GlRenderer(GlRenderer&& other) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&& other) noexcept = default;

void GlRenderer::draw(const DrawList& list, const Rect& view) {
  check(view);
  if (list.quads().empty()) return;
  const gl::BorrowedState state(impl_->api);
  if (!is_empty(state.viewport())) impl_->draw(state, list, view);
}

void GlRenderer::shoot(World& world, const Canvas& canvas, double time,
                       const ShotOptions& options) {
  check(canvas, time);
  if (options.view) check(*options.view);
  Impl& renderer = *impl_;
  gl::BorrowedState state(renderer.api);
  if (is_empty(state.viewport())) {
    wipe();
    return world.advance_to(time);
  }
  const Color color = canvas.background;
  const Shot shot{world, canvas, time, options.view.value_or(fitted(canvas, state.viewport())),
                  options.transparent ? Color{0, 0, 0, 0} : Color{color.r, color.g, color.b, 255}};
  if (canvas.fade < 1) return renderer.shoot_with_afterimage(state, shot);
  wipe();
  world.advance_to(time);
  renderer.plates.clear(state, shot.background);
  renderer.draw_world(state, shot);
}

void GlRenderer::wipe() { impl_->wiped = true; }

}  // namespace mote
