#include "cli/bake.hpp"

#include <optional>

#include "cli/destination.hpp"
#include "cli/take.hpp"
#include "mote/output.hpp"

namespace mote::cli {
namespace {

/// A third of the way through the longest spell before `end` in which any particle is alive.
double lively_time(Stage stage, double end, Onlooker& onlooker) {
  onlooker.begin("searching", end);
  double best = 0;
  double longest = 0;
  double start = 0;
  for (bool was_alive = false; stage.time() < end && stage.world.playing(stage.instance);) {
    const bool alive = stage.totals().alive > 0;
    if (!was_alive) start = stage.time();
    if (const double length = stage.time() - start; alive && length >= longest) {
      longest = length;
      best = start + length / 3;
    }
    was_alive = alive;
    stage.world.step();
    onlooker.reach(stage.time());
  }
  return best;
}

void render_picture(const Render& command, std::optional<Take>& take, FrameWriter& writer,
                    Onlooker& onlooker) {
  const auto shoot = [&](double time) {
    onlooker.begin("rendering", time);
    return take->shoot(time, onlooker);
  };
  const Effect effect = take->stage.effect;
  const double time = command.time.value_or(effect.canvas().duration);
  Picture picture = shoot(time);

  if (const Counts counts = take->stage.totals();
      !command.time && counts.alive == 0 && counts.emitted > 0) {
    take.reset();
    const double earlier = lively_time(Stage(effect, command.options), time, onlooker);
    take.emplace(effect, command);
    picture = shoot(earlier);
  }
  writer.add(picture);
}

void render_animation(FrameRange frames, double start, Take& take, FrameWriter& writer,
                      Onlooker& onlooker) {
  const auto time_of = [&](std::size_t frame) {
    return start + static_cast<double>(frame) / writer.fps();
  };
  onlooker.begin("rendering", time_of(frames.end));
  for (std::size_t frame = frames.first; frame < frames.end; ++frame) {
    writer.add(take.shoot(time_of(frame), onlooker));
  }
}

}  // namespace

void bake(const Effect& effect, const Render& command, Onlooker& onlooker) {
  const auto open = [&] {
    onlooker.opening(command.output);
    return open_destination(command, effect.canvas());
  };
  // Every fault of the request shows before the prewarm and the search for a loop.
  Destination destination = open();
  for (const std::string& line : destination.warnings) onlooker.warn(line);
  const double fps = destination.writer->fps();
  if (onlooker.wants_output_closed()) {
    destination.writer.reset();
    onlooker.closed();
  }
  const Loop played = as_played(effect, command, static_cast<double>(destination.length) / fps);
  std::optional<Take> take(std::in_place, played.effect, command);
  if (!destination.writer) destination = open();

  FrameWriter& writer = *destination.writer;
  if (fps == 0) {
    render_picture(command, take, writer, onlooker);
  } else {
    render_animation(destination.frames, played.start, *take, writer, onlooker);
  }
  onlooker.end();
  writer.finish();
  for (const std::string& line : take->stage.warnings()) onlooker.warn(line);
}

}  // namespace mote::cli
