#include "bake/frame_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "encode/pixels.hpp"
#include "image/decode.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::bake {
namespace {

// A checkpoint is the size of the world's snapshot, that snapshot, and then the film's afterimage.
using SnapshotSize = std::uint64_t;

PlaybackOptions with_autoplay(PlaybackOptions options, bool autoplay) {
  options.autoplay = autoplay;
  return options;
}

Loop loop_if_requested(const Effect& effect, const Request& request, const Plan& plan) try {
  if (!request.loop) return {effect};
  const SimulationOptions& options = request.simulation;
  const double seconds = static_cast<double>(plan.length) * request.speed / plan.fps;
  ThreadPool pool(options.threads);
  return make_loop(effect, seconds, options.seed.value_or(effect.seed()), {&pool, options.simd});
} catch (const std::runtime_error& error) {
  throw Error(request.scene + ": " + error.what());
}

}  // namespace

Image load_backdrop(const Request& request) try {
  return request.backdrop.empty() ? Image{} : image::read_image(request.backdrop);
} catch (const Error& error) {
  throw Error(request.name_of("backdrop") + ": " + error.what());
}

RenderJob::RenderJob(const Effect& effect, const Request& asked, const Plan& planned,
                     const Image& image)
    : request(asked),
      plan(planned),
      backdrop(image),
      loop(loop_if_requested(effect, asked, planned)) {
  if (plan.fps == 0) loop.start = request.time.value_or(effect.canvas().duration);
}

double RenderJob::time_of(std::size_t frame, int sample) const {
  const double samples = request.motion_blur;
  const double fps = plan.fps == 0 ? encode::kDefaultFps : plan.fps;
  return loop.start +
         (static_cast<double>(frame) * samples + sample) * request.speed / (fps * samples);
}

FrameRenderer::FrameRenderer(const RenderJob& job, double until, std::string_view checkpoint)
    : job_(job),
      pool_(job.request.simulation.threads),
      playback_(job.loop.effect,
                with_autoplay(job.request.simulation.playback(job.loop.effect, until, pool_),
                              checkpoint.empty())),
      film_(job.loop.effect.canvas(), {.width = job.plan.size.width,
                                       .height = job.plan.size.height,
                                       .execution = {&pool_, job.request.simulation.simd},
                                       .transparent = job.request.alpha != Alpha::none}) {
  if (!job.backdrop.pixels.empty()) film_.set_backdrop(encode::as_picture(job.backdrop));
  if (checkpoint.empty()) return;
  SnapshotSize size = 0;
  std::memcpy(&size, checkpoint.data(), std::min(sizeof size, checkpoint.size()));
  const std::string_view snapshot = checkpoint.substr(sizeof size, size);
  const std::string_view afterimage = checkpoint.substr(sizeof size + snapshot.size());
  if (!playback_.restore(std::as_bytes(std::span(snapshot)))) {
    throw Error("a checkpoint's snapshot does not fit this scene");
  }
  if (!film_.restore(std::as_bytes(std::span(afterimage)))) {
    throw Error("a checkpoint's afterimage does not fit this picture");
  }
}

void FrameRenderer::approach(double time, double picture_time, ProgressListener& listener) {
  // A quarter of a second is a whole number of the afterimage's 1/60 s intervals.
  constexpr double kAfterimageSlice = 0.25;
  const double slice =
      playback_.effect().canvas().fade < 1 ? kAfterimageSlice : 4 / playback_.effect().step_rate();
  while (playback_.time() + slice < time) {
    move_to(playback_.time() + slice, picture_time);
    listener.update(playback_.time());
  }
}

// An afterimage accumulates only while the film advances the world.
void FrameRenderer::move_to(double time, double picture_time) {
  const double fade = playback_.effect().canvas().fade;
  const double history =
      render::stamps_to_fade(fade, render::kExactFadeCutoff) / render::kStampsPerSecond;
  if (fade < 1 && time >= picture_time - history) {
    playback_.shoot(time, film_, time);
  } else {
    playback_.advance_to(time);
  }
}

World& FrameRenderer::advance_to(double time, double picture_time, ProgressListener& listener) {
  approach(time, picture_time, listener);
  move_to(time, picture_time);
  return playback_.world();
}

Picture FrameRenderer::render(double time, ProgressListener& listener) {
  approach(time, time, listener);
  const Picture picture = playback_.shoot(time, film_, time);
  listener.update(time);
  return picture;
}

Picture FrameRenderer::render_frame(std::size_t frame, ProgressListener& listener) {
  const int samples = job_.request.motion_blur;
  if (samples == 1) return render(job_.time_of(frame), listener);
  for (int sample = 0; sample < samples; ++sample) {
    average_.add(render(job_.time_of(frame, sample), listener), &pool_);
  }
  return average_.take(&pool_);
}

// A snapshot omits the particles that died in its last step, which a frame within that step still
// shows. So it is taken exactly at the end of a step, and more than one step before the frame.
std::string FrameRenderer::make_checkpoint(double time, ProgressListener& listener) {
  const double step_rate = playback_.effect().step_rate();
  const double step = std::ceil(time * step_rate) - 2;
  if (step < 0) return {};
  render(step / step_rate, listener);

  const SnapshotSize size = playback_.world().save({});
  std::string checkpoint(sizeof size + size + film_.save({}), '\0');
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(checkpoint));
  std::memcpy(bytes.data(), &size, sizeof size);
  playback_.world().save(bytes.subspan(sizeof size));
  film_.save(bytes.subspan(sizeof size + size));
  return checkpoint;
}

}  // namespace mote::bake
