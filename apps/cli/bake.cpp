#include "bake.hpp"

#include <optional>

#include "destination.hpp"
#include "mote/film.hpp"
#include "mote/loop.hpp"
#include "mote/output.hpp"
#include "stage.hpp"

namespace mote::cli {
namespace {

FilmOptions film_options(const Render& command, const Execution& execution) {
  return {.width = command.width,
          .height = command.height,
          .execution = execution,
          .transparent = command.alpha != Alpha::none};
}

/// A stage and the film of it.
class Take {
 public:
  Take(const Effect& effect, const Render& command)
      : stage(effect, command.options),
        film_(effect.canvas(), film_options(command, stage.execution)) {}

  /// Goes there in slices, so that the bar moves and Ctrl-C is heard.
  Picture shoot(double time, Onlooker& onlooker) {
    // Only the film keeps up an afterimage. A quarter second falls on one of its stamps.
    const bool afterimage = stage.effect.canvas().fade < 1;
    const double slice = afterimage ? 0.25 : 4 / stage.effect.step_rate();
    while (now_ + slice < time) {
      now_ += slice;
      if (afterimage) {
        film_.shoot(stage.world, now_);
      } else {
        stage.world.advance_to(now_);
      }
      onlooker.reach(now_);
    }
    now_ = time;
    const Picture picture = film_.shoot(stage.world, time);
    onlooker.reach(time);
    return picture;
  }

  Stage stage;

 private:
  Film film_;
  double now_ = 0;
};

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

Loop loop_of(const Effect& effect, const Render& command, double seconds) try {
  const SceneOptions& options = command.options;
  ThreadPool pool(options.threads);
  return make_loop(effect, seconds, options.seed.value_or(effect.seed()), {&pool, options.simd});
} catch (const std::runtime_error& error) {
  throw std::runtime_error(command.scene + ": " + error.what());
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
  const Loop played = command.loop
                          ? loop_of(effect, command, static_cast<double>(destination.length) / fps)
                          : Loop{effect};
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
