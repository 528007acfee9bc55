#include "bake/bake.hpp"

#include <optional>

#include "bake/destination.hpp"
#include "bake/frame_renderer.hpp"
#include "encode/json_string.hpp"
#include "sim/world/dropped_births.hpp"

namespace mote::bake {
namespace {

/// The time a third of the way through the longest interval before `end` that has live particles.
double find_active_time(const Effect& effect, const SimulationOptions& options, double end,
                        ProgressListener& listener) {
  ThreadPool pool(options.threads);
  Playback playback(effect, options.playback(effect, end, pool));
  listener.begin("searching", end);
  double best = 0;
  double longest = 0;
  double start = 0;
  for (bool was_alive = false; playback.time() < end && playback.playing();) {
    const bool alive = playback.counts().alive > 0;
    if (!was_alive) start = playback.time();
    if (const double length = playback.time() - start; alive && length >= longest) {
      longest = length;
      best = start + length / 3;
    }
    was_alive = alive;
    playback.step();
    listener.update(playback.time());
  }
  return best;
}

void render_still(const Request& request, double time, std::optional<FrameRenderer>& renderer,
                  FrameWriter& writer, ProgressListener& listener) {
  const auto render = [&](double at) {
    listener.begin("rendering", at);
    return renderer->render(at, listener);
  };
  const Effect effect = renderer->playback().effect();
  Picture picture = render(time);

  // If the effect is over at the default time, start again and show an earlier moment.
  if (const Counts counts = renderer->playback().counts();
      !request.time && counts.alive == 0 && counts.emitted > 0) {
    renderer.reset();
    const double earlier = find_active_time(effect, request.simulation, time, listener);
    renderer.emplace(effect, request, earlier);
    picture = render(earlier);
  }
  writer.add(picture);
}

void render_animation(FrameRange frames, double start, FrameRenderer& renderer, FrameWriter& writer,
                      ProgressListener& listener) {
  const auto frame_time = [&](std::size_t frame) {
    return start + static_cast<double>(frame) / writer.fps();
  };
  listener.begin("rendering", frame_time(frames.end));
  for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
    writer.add(renderer.render(frame_time(frame), listener));
  }
}

}  // namespace

void run_bake(const Effect& effect, const Request& request, ProgressListener& listener) {
  // The output is opened first, so that a bad request fails before the prewarm and the loop search.
  Destination destination = open_destination(request, effect.canvas(), listener);
  for (const std::string& warning : destination.warnings) listener.warn(warning);
  const double fps = destination.fps;
  if (listener.wants_output_closed()) {
    destination.writer.reset();
    listener.closed();
  }
  const Loop loop =
      loop_if_requested(effect, request, static_cast<double>(destination.length) / fps);
  const double end = fps == 0 ? request.time.value_or(effect.canvas().duration)
                              : loop.start + static_cast<double>(destination.frames.end) / fps;
  std::optional<FrameRenderer> renderer(std::in_place, loop.effect, request, end);
  if (!destination.writer) destination = open_destination(request, effect.canvas(), listener);

  FrameWriter& writer = *destination.writer;
  if (fps == 0) {
    render_still(request, end, renderer, writer, listener);
  } else {
    render_animation(destination.frames, loop.start, *renderer, writer, listener);
  }
  listener.end();
  writer.finish();
  for (const std::string& warning : limit_warnings(renderer->playback())) listener.warn(warning);
}

std::vector<std::string> limit_warnings(const Playback& playback) {
  const Effect& effect = playback.effect();
  std::string beyond_capacity;
  std::string in_chains;
  for (std::size_t emitter = 0; emitter < effect.emitter_count(); ++emitter) {
    const auto list = [&](std::uint64_t count, std::string& text) {
      if (count == 0) return;
      if (!text.empty()) text += ", ";
      text += std::to_string(count) + " in " + encode::json_string(effect.emitter_name(emitter));
    };
    const std::uint64_t chained = sim::dropped_in_chains(playback.world(), effect, emitter);
    list(chained, in_chains);
    list(playback.world().counts(effect, emitter).dropped - chained, beyond_capacity);
  }
  std::vector<std::string> warnings;
  if (playback.world().crowded(effect) > 0) {
    warnings.emplace_back(
        "particles piled up beyond the cap on neighbours, so some pairs were left out");
  }
  if (!in_chains.empty()) {
    warnings.push_back("births were dropped (" + in_chains +
                       ") to end a chain of spawns: the children spawn again at the moment of "
                       "their birth, as when they are born outside the bounds and die there");
  }
  if (!beyond_capacity.empty()) {
    warnings.push_back("births were dropped (" + beyond_capacity +
                       "); a higher capacity would keep them");
  }
  return warnings;
}

}  // namespace mote::bake
