#include "mote/film.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "effect/limits.hpp"
#include "mote/draw_list.hpp"
#include "mote/world.hpp"
#include "render/cpu/rasteriser.hpp"

namespace mote {
namespace {

constexpr double kStampsPerSecond = 60;
constexpr double kOnTheStamp = 1e-6;  // in stamps

View view_of(const Canvas& canvas, const FilmOptions& options) {
  const int width = options.width != 0 ? options.width : canvas.width;
  const int height = options.height != 0 ? options.height : canvas.height;
  if (std::min({width, height, canvas.width, canvas.height}) < 1 ||
      std::max(width, height) > limits::kCanvasSide || width * height > limits::kCanvasPixels) {
    throw std::invalid_argument(
        "a picture's sides must be from 1 to 16384 pixels, and its area at most 8192 x 8192");
  }
  if (!(canvas.fade >= 0 && canvas.fade <= 1)) {
    throw std::invalid_argument("a canvas's fade must be from 0 to 1");
  }
  if (!std::isfinite(canvas.center.x) || !std::isfinite(canvas.center.y)) {
    throw std::invalid_argument("a canvas's center must be finite");
  }
  const double scale = std::min(1.0 * width / canvas.width, 1.0 * height / canvas.height);
  return {width,
          height,
          static_cast<float>(scale),
          {static_cast<float>(width / 2.0 - canvas.center.x * scale),
           static_cast<float>(height / 2.0 - canvas.center.y * scale)}};
}

Color background_of(const Canvas& canvas, const FilmOptions& options) {
  const Color color = canvas.background;
  return options.transparent ? Color{0, 0, 0, 0} : Color{color.r, color.g, color.b, 255};
}

}  // namespace

struct Film::Impl {
  void expose(World& world, double time, Rasteriser::Result result) {
    world.advance_to(time);
    list.collect(world, {.markers = canvas.markers});
    rasteriser.draw(list.quads(), list.batches(), list.atlas(), result);
  }

  Canvas canvas;
  Rasteriser rasteriser;
  DrawList list{};
  std::int64_t next_stamp = 0;
  bool showing_last_stamp = false;
};

Film::Film(const Canvas& canvas, const FilmOptions& options)
    : impl_(new Impl{canvas, Rasteriser(view_of(canvas, options), background_of(canvas, options),
                                        canvas.fade, options.execution)}) {}
Film::~Film() = default;
Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;

// The afterimage is stamped every 1/60 s, whatever is shot. A picture between two stamps shows its
// own time over the last one's afterimage, and leaves no trace.
Picture Film::shoot(World& world, double time) {
  Impl& film = *impl_;
  if (!(time >= 0) || !std::isfinite(time)) {
    throw std::invalid_argument("the time of a picture must be finite and not negative");
  }
  if (film.canvas.fade == 1) {
    film.expose(world, time, Rasteriser::Result::picture);
    return film.rasteriser.picture();
  }
  const double stamps = time * kStampsPerSecond;
  for (; static_cast<double>(film.next_stamp) <= stamps + kOnTheStamp; ++film.next_stamp) {
    const auto stamp = static_cast<double>(film.next_stamp);
    film.showing_last_stamp = stamp >= stamps - kOnTheStamp;
    film.expose(
        world, stamp / kStampsPerSecond,
        film.showing_last_stamp ? Rasteriser::Result::both : Rasteriser::Result::afterimage);
  }
  if (!film.showing_last_stamp || stamps > static_cast<double>(film.next_stamp - 1) + kOnTheStamp) {
    film.showing_last_stamp = false;
    film.expose(world, time, Rasteriser::Result::picture);
  }
  return film.rasteriser.picture();
}

std::size_t Film::save(std::span<std::byte> buffer) const {
  const Impl& film = *impl_;
  const std::size_t size = sizeof film.next_stamp + film.rasteriser.save_afterimage(nullptr);
  if (size <= buffer.size()) {
    std::memcpy(buffer.data(), &film.next_stamp, sizeof film.next_stamp);
    film.rasteriser.save_afterimage(buffer.data() + sizeof film.next_stamp);
  }
  return size;
}

bool Film::restore(std::span<const std::byte> saved) {
  std::int64_t stamp = 0;
  if (saved.size() < sizeof stamp) return false;
  std::memcpy(&stamp, saved.data(), sizeof stamp);
  if (stamp < 0 || !impl_->rasteriser.restore_afterimage(saved.subspan(sizeof stamp))) return false;
  impl_->next_stamp = stamp;
  impl_->showing_last_stamp = false;
  return true;
}

}  // namespace mote
