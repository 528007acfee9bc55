#include "bake/frame_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/error.hpp"
#include "render/common/afterimage_schedule.hpp"

namespace mote::bake {
namespace {

// A checkpoint is the size of the world's snapshot, that snapshot, and then the film's afterimage.
using SnapshotSize = std::uint64_t;

PlaybackOptions with_autoplay(PlaybackOptions options, bool autoplay) {
  options.autoplay = autoplay;
  return options;
}

}  // namespace

FrameRenderer::FrameRenderer(const Effect& effect, const Request& request, double until,
                             std::string_view checkpoint)
    : pool_(request.simulation.threads),
      playback_(effect, with_autoplay(request.simulation.playback(effect, until, pool_),
                                      checkpoint.empty())),
      film_(effect.canvas(), {.width = request.width,
                              .height = request.height,
                              .execution = {&pool_, request.simulation.simd},
                              .transparent = request.alpha != Alpha::none}) {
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

Picture FrameRenderer::render(double time, ProgressListener& listener) {
  // An afterimage accumulates only while the film advances the world. A quarter of a second is a
  // whole number of its 1/60 s intervals.
  constexpr double kAfterimageSlice = 0.25;
  const double fade = playback_.effect().canvas().fade;
  const double history =
      render::stamps_to_fade(fade, render::kExactFadeCutoff) / render::kStampsPerSecond;
  while (true) {
    const bool afterimage = fade < 1 && playback_.time() + kAfterimageSlice >= time - history;
    const double slice = fade < 1 ? kAfterimageSlice : 4 / playback_.effect().step_rate();
    const double next = playback_.time() + slice;
    if (next >= time) break;
    if (afterimage) {
      playback_.shoot(next, film_, next);
    } else {
      playback_.advance_to(next);
    }
    listener.update(next);
  }
  const Picture picture = playback_.shoot(time, film_, time);
  listener.update(time);
  return picture;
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

Loop loop_if_requested(const Effect& effect, const Request& request, double seconds) try {
  if (!request.loop) return {effect};
  const SimulationOptions& options = request.simulation;
  ThreadPool pool(options.threads);
  return make_loop(effect, seconds, options.seed.value_or(effect.seed()), {&pool, options.simd});
} catch (const std::runtime_error& error) {
  throw Error(request.scene + ": " + error.what());
}

}  // namespace mote::bake
