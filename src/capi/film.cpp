// The software renderer.

#include "mote/film.hpp"
#include "capi/internal.hpp"

using namespace mote;
using namespace mote::capi;

namespace {

/// The effect's canvas, with the parts that the options replace.
Canvas to_canvas(const mote_effect* effect, const mote_film_options& options) {
  Canvas canvas = effect != nullptr ? effect->effect.canvas() : Canvas{};
  if (options.scale == 0) return canvas;
  canvas.width = options.width;
  canvas.height = options.height;
  canvas.scale = options.scale;
  return canvas;
}

mote_picture to_picture_record(const Picture& picture) {
  return {picture.width, picture.height, reinterpret_array<mote_color>(picture.pixels.data())};
}

}  // namespace

struct mote_film {
  mote_film(const mote_effect* canvas, const mote_film_options& options)
      : jobs(options.run_jobs, options.jobs_user),
        film(to_canvas(canvas, options), {.width = options.width,
                                          .height = options.height,
                                          .execution = jobs.execution(options.simd),
                                          .transparent = options.transparent}) {}

  CallbackJobs jobs;
  Film film;
};

MOTE_API void mote_film_defaults(mote_film_options* options, size_t size) {
  write_sized(options, size, mote_film_options{});
}

MOTE_API mote_film* mote_film_create(const mote_effect* canvas, const mote_film_options* options,
                                     mote_error* error) {
  return guarded_result(
      error, [&] { return new mote_film(canvas, read_options(options, mote_film_defaults)); });
}

MOTE_API void mote_film_destroy(mote_film* film) { delete film; }

MOTE_API mote_result mote_film_set_backdrop(mote_film* film, const mote_picture* backdrop,
                                            mote_error* error) {
  return guarded(error, [&] {
    const mote_picture& image = *required(backdrop, "backdrop");
    const auto side = [](std::int32_t n) { return static_cast<std::size_t>(std::max(n, 0)); };
    const auto* const pixels = reinterpret_array<Color>(required(image.pixels, "pixels"));
    required(film, "film")
        ->film.set_backdrop(
            {image.width, image.height, {pixels, side(image.width) * side(image.height)}});
  });
}

MOTE_API mote_picture mote_film_shoot(mote_film* film, mote_world* world, double time,
                                      mote_error* error) {
  return guarded_result(error, [&] {
    return to_picture_record(required(film, "film")->film.shoot(unwrap(world), time));
  });
}

MOTE_API mote_picture mote_film_draw(mote_film* film, const mote_draw_list* list, float center_x,
                                     float center_y, mote_error* error) {
  return guarded_result(error, [&] {
    return to_picture_record(
        required(film, "film")->film.draw(required(list, "list")->list, {center_x, center_y}));
  });
}

MOTE_API size_t mote_film_save(const mote_film* film, void* buffer, size_t capacity) {
  if (film == nullptr) return 0;
  const std::span bytes(static_cast<std::byte*>(buffer), buffer != nullptr ? capacity : 0);
  return guarded_result(nullptr, [&] { return film->film.save(bytes); });
}

MOTE_API bool mote_film_restore(mote_film* film, const void* saved, size_t size) {
  return film != nullptr && saved != nullptr && guarded_result(nullptr, [&] {
           return film->film.restore(input_bytes(saved, size, "saved"));
         });
}
