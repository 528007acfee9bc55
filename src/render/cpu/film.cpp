// Film advances a world, collects its draw list and hands that to the Rasteriser.

#include "mote/film.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/common/canvas.hpp"
#include "render/cpu/rasteriser.hpp"

namespace mote {
namespace {

using render::Rasteriser;

Rasteriser make_rasteriser(const Canvas& canvas, const FilmOptions& options) {
  const int width = options.width != 0 ? options.width : canvas.width;
  const int height = options.height != 0 ? options.height : canvas.height;
  if (std::min({width, height, canvas.width, canvas.height}) < 1 ||
      std::max(width, height) > limits::kCanvasSide || width * height > limits::kCanvasPixels) {
    throw std::invalid_argument(
        "a picture's sides must be from 1 to 16384 pixels, and its area at most 8192 x 8192");
  }
  render::check_canvas(canvas);
  if (!std::isfinite(canvas.center.x) || !std::isfinite(canvas.center.y)) {
    throw std::invalid_argument("a canvas's center must be finite");
  }
  const render::CanvasFit fit(canvas, width, height);
  return {{width, height, fit.scale(), fit.origin()},
          render::clear_color(canvas, options.transparent),
          canvas.fade,
          options.execution};
}

}  // namespace

struct Film::Impl {
  void draw_at(World& world, double time, Rasteriser::Result result) {
    world.advance_to(time);
    list.collect(world, {.markers = canvas.markers, .zoom = rasteriser.zoom()});
    rasteriser.draw(list.quads(), list.batches(), list.atlas(), result, list.materials());
  }

  Canvas canvas;
  Rasteriser rasteriser;
  DrawList list{};
  render::AfterimageSchedule schedule{};
  bool showing_last_stamp = false;
};

Film::Film(const Canvas& canvas, const FilmOptions& options)
    : impl_(new Impl{canvas, make_rasteriser(canvas, options)}) {}
Film::~Film() = default;
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;

Picture Film::shoot(World& world, double time) {
  Impl& film = *impl_;
  const render::PictureTime picture(time);
  if (film.canvas.fade == 1) {
    film.draw_at(world, time, Rasteriser::Result::picture);
    return film.rasteriser.picture();
  }
  // Drawing a stamp a second time would put it over its own afterimage.
  const bool already_stamped = picture.stamp < film.schedule.next_stamp();
  if (already_stamped && film.showing_last_stamp) return film.rasteriser.picture();

  film.showing_last_stamp = false;
  film.schedule.skip_faded(picture, film.canvas.fade, render::kExactFadeCutoff);
  film.schedule.catch_up(picture, [&](double stamp_time) {
    film.draw_at(world, stamp_time, Rasteriser::Result::afterimage);
  });
  if (picture.on_stamp && !already_stamped) {
    film.draw_at(world, picture.seconds, Rasteriser::Result::both);
    film.schedule.mark_stamped();
    film.showing_last_stamp = true;
  } else {
    film.draw_at(world, time, Rasteriser::Result::picture);
  }
  return film.rasteriser.picture();
}

std::size_t Film::save(std::span<std::byte> buffer) const {
  const Impl& film = *impl_;
  const std::int64_t stamp = film.schedule.next_stamp();
  const std::size_t size = sizeof stamp + film.rasteriser.save_afterimage(nullptr);
  if (size <= buffer.size()) {
    std::memcpy(buffer.data(), &stamp, sizeof stamp);
    film.rasteriser.save_afterimage(buffer.data() + sizeof stamp);
  }
  return size;
}

bool Film::restore(std::span<const std::byte> saved) {
  std::int64_t stamp = 0;
  if (saved.size() < sizeof stamp) return false;
  std::memcpy(&stamp, saved.data(), sizeof stamp);
  if (stamp < 0 || !impl_->rasteriser.restore_afterimage(saved.subspan(sizeof stamp))) return false;
  impl_->schedule = render::AfterimageSchedule(stamp);
  impl_->showing_last_stamp = false;
  return true;
}

}  // namespace mote
