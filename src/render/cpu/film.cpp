// Film advances a world, collects its draw list and hands that to the Rasteriser.

#include "mote/film.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "base/buffer.hpp"
#include "base/error.hpp"
#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"
#include "render/common/afterimage_schedule.hpp"
#include "render/common/canvas.hpp"
#include "render/common/constants.hpp"
#include "render/cpu/backdrop.hpp"
#include "render/cpu/rasteriser.hpp"

namespace mote {
namespace render {

/// The picture that is asked for, and the one that is drawn. The second is smaller where pixel art
/// is enlarged: it has the canvas's own pixels, and as many more as fill the margins.
struct Framing {
  int width, height;
  int drawn_width, drawn_height;
  double enlargement = 1;
};

}  // namespace render

namespace {

using render::Framing;
using render::Rasteriser;

void check_center(Vec2 center) {
  if (!std::isfinite(center.x) || !std::isfinite(center.y)) {
    throw_or_abort(std::invalid_argument("a canvas's center must be finite"));
  }
}

Framing choose_framing(const Canvas& canvas, const FilmOptions& options) {
  const int width = options.width != 0 ? options.width : canvas.width;
  const int height = options.height != 0 ? options.height : canvas.height;
  if (std::min({width, height, canvas.width, canvas.height}) < 1 ||
      std::max(width, height) > limits::kCanvasSide || width * height > limits::kCanvasPixels) {
    throw_or_abort(std::invalid_argument(
        "a picture's sides must be from 1 to 16384 pixels, and its area at most 8192 x 8192"));
  }
  render::check_canvas(canvas);
  check_center(canvas.center);
  const double factor = std::min(1.0 * width / canvas.width, 1.0 * height / canvas.height);
  if (canvas.antialias || factor <= 1) return {width, height, width, height};
  const auto with_margins = [&](int side, int own) {
    return own + 2 * static_cast<int>(std::ceil((side / factor - own) / 2 - 1e-9));
  };
  return {width, height, with_margins(width, canvas.width), with_margins(height, canvas.height),
          factor};
}

render::CanvasFit fit_canvas(Canvas canvas, const Framing& framing) {
  if (framing.enlargement > 1) {
    canvas.width = framing.drawn_width;
    canvas.height = framing.drawn_height;
  }
  return {canvas, framing.drawn_width, framing.drawn_height};
}

Rasteriser make_rasteriser(const Canvas& canvas, const Framing& framing,
                           const FilmOptions& options) {
  const render::CanvasFit fit = fit_canvas(canvas, framing);
  return {{framing.drawn_width, framing.drawn_height, fit.scale(), fit.origin()},
          render::clear_color(canvas, options.transparent),
          canvas.fade,
          options.execution,
          canvas.high_range,
          canvas.post};
}

/// For each pixel along one side of the picture, the drawn pixel that it shows.
Vector<std::size_t> drawn_pixels(int side, int drawn_side, double enlargement) {
  Vector<std::size_t> sources;
  for (int i = 0; enlargement > 1 && i < side; ++i) {
    const double place =
        (i + 0.5 - side / 2.0) / enlargement + drawn_side / 2.0 + render::kEnlargementBias;
    sources.push_back(static_cast<std::size_t>(std::clamp(place, 0.0, drawn_side - 1.0)));
  }
  return sources;
}

}  // namespace

struct Film::Impl {
  void draw_at(World& world, double time, Rasteriser::Result result) {
    world.advance_to(time);
    list.collect(world, {.markers = canvas.markers, .zoom = rasteriser.zoom()});
    draw(list, result);
  }

  void draw(const DrawList& from, Rasteriser::Result result) {
    rasteriser.draw(from.quads(), from.batches(), from.atlas(), result, from.materials(),
                    {from.shadings(), from.details()});
    if (framing.enlargement > 1 && result != Rasteriser::Result::afterimage) enlarge();
  }

  void enlarge() {
    const Picture drawn = rasteriser.picture();
    enlarged.resize(columns.size() * rows.size());
    Color* to = enlarged.data();
    for (std::size_t y = 0; y < rows.size(); ++y, to += columns.size()) {
      if (y > 0 && rows[y] == rows[y - 1]) {
        std::copy_n(to - columns.size(), columns.size(), to);
        continue;
      }
      const Color* const from = &drawn.pixels[rows[y] * static_cast<std::size_t>(drawn.width)];
      for (std::size_t x = 0; x < columns.size(); ++x) to[x] = from[columns[x]];
    }
  }

  [[nodiscard]] Picture picture() const {
    return framing.enlargement > 1 ? Picture{framing.width, framing.height, enlarged}
                                   : rasteriser.picture();
  }

  Canvas canvas;
  Framing framing;
  Rasteriser rasteriser;
  bool transparent;
  Vector<std::size_t> columns =
      drawn_pixels(framing.width, framing.drawn_width, framing.enlargement);
  Vector<std::size_t> rows =
      drawn_pixels(framing.height, framing.drawn_height, framing.enlargement);
  Vector<Color> enlarged{};
  DrawList list{};
  render::AfterimageSchedule schedule{};
  bool showing_last_stamp = false;
};

Film::Film(const Canvas& canvas, const FilmOptions& options) {
  const Framing framing = choose_framing(canvas, options);
  // NOLINTNEXTLINE(modernize-make-unique): it cannot initialise an aggregate under clang 14
  impl_.reset(
      new Impl{canvas, framing, make_rasteriser(canvas, framing, options), options.transparent});
}
Film::~Film() = default;
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;

void Film::set_backdrop(const Picture& image) {
  if (impl_->transparent)
    throw_or_abort(std::invalid_argument("a transparent film cannot have a backdrop"));
  if (image.width < 1 || image.height < 1 ||
      image.pixels.size() !=
          static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height)) {
    throw_or_abort(
        std::invalid_argument("the backdrop is empty, or its size is not that of its pixels"));
  }
  const Framing& framing = impl_->framing;
  impl_->rasteriser.set_backdrop(render::scale_to_cover(
      image, framing.drawn_width, framing.drawn_height, !impl_->canvas.antialias));
}

Picture Film::shoot(World& world, double time) {
  Impl& film = *impl_;
  const render::PictureTime picture(time);
  if (film.canvas.fade == 1) {
    film.draw_at(world, time, Rasteriser::Result::picture);
    return film.picture();
  }
  // Drawing a stamp a second time would put it over its own afterimage.
  const bool already_stamped = picture.stamp < film.schedule.next_stamp();
  if (already_stamped && film.showing_last_stamp) return film.picture();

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
  return film.picture();
}

Picture Film::draw(const DrawList& list, Vec2 center) {
  check_center(center);
  Impl& film = *impl_;
  Canvas moved = film.canvas;
  moved.center = center;
  const ScopeGuard move_back(
      [&] { film.rasteriser.set_origin(fit_canvas(film.canvas, film.framing).origin()); });
  film.rasteriser.set_origin(fit_canvas(moved, film.framing).origin());
  film.showing_last_stamp = false;
  film.draw(list, Rasteriser::Result::picture);
  return film.picture();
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
