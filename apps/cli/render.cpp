// mote render
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "mote/film.hpp"
#include "mote/output.hpp"
#include "progress.hpp"
#include "scene_source.hpp"
#include "stage.hpp"

namespace mote::cli {
namespace {

Film film_for(const Stage& stage, const Render& command) try {
  return Film(stage.effect.canvas(), {command.width, command.height, stage.execution});
} catch (const std::invalid_argument& error) {
  throw UsageError(fmt::format("--size: {}", error.what()));  // the canvas itself is valid
}

std::unique_ptr<FrameWriter> writer_for(const Render& command) try {
  defer_signals_for(command.output);
  return FrameWriter::open(command.output, command.fps.value_or(0));
} catch (const std::invalid_argument& error) {
  throw UsageError(error.what());
}

/// A stage and the film of it.
class Take {
 public:
  Take(const Effect& effect, const Render& command)
      : stage(effect, command.options), film_(film_for(stage, command)) {}

  /// Goes there in slices, so that the bar moves and Ctrl-C is heard.
  Picture shoot(double time, Progress& progress) {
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
      progress.reach(now_);
    }
    now_ = time;
    const Picture picture = film_.shoot(stage.world, time);
    progress.reach(time);
    return picture;
  }

  Stage stage;

 private:
  Film film_;
  double now_ = 0;
};

/// A third of the way through the longest spell before `end` in which any particle is alive.
double lively_time(Stage stage, double end) {
  Progress progress("searching", end);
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
    progress.reach(stage.time());
  }
  return best;
}

void render_picture(const Render& command, std::optional<Take>& take, FrameWriter& writer) {
  if (command.duration || command.fps) {
    throw UsageError(fmt::format(
        "{} is for animations, and {} is one picture; use --time, or a name such as f_%04d.png",
        command.duration ? "--duration" : "--fps", command.output));
  }
  const auto shoot = [&](double time) {
    Progress progress("rendering", time);
    return take->shoot(time, progress);
  };
  const Effect effect = take->stage.effect;
  const double time = command.time.value_or(effect.canvas().duration);
  Picture picture = shoot(time);

  if (const Counts counts = take->stage.totals();
      !command.time && counts.alive == 0 && counts.emitted > 0) {
    take.reset();
    const double earlier = lively_time(Stage(effect, command.options), time);
    take.emplace(effect, command);
    picture = shoot(earlier);
  }
  writer.add(picture);
}

void render_animation(const Render& command, Take& take, FrameWriter& writer) {
  if (command.time) {
    throw UsageError(fmt::format(
        "--time is for one picture, and {} is an animation; use --duration", command.output));
  }
  const double fps = writer.fps();
  if (command.fps && *command.fps > fps) {
    report(fmt::format("mote: warning: {} will have {} frames a second, the most its format plays",
                       command.output, fps));
  }
  const double duration = command.duration.value_or(take.stage.effect.canvas().duration);
  const long long frames = std::max(1LL, std::llround(duration * fps));
  Progress progress("rendering", duration);
  for (long long frame = 0; frame < frames; ++frame) {
    writer.add(take.shoot(static_cast<double>(frame) / fps, progress));
  }
}

}  // namespace

int run(const Render& command) {
  const std::optional<Effect> effect = load(command.scene, command.options);
  if (!effect) return kFailed;

  // The prewarm comes first, while Ctrl-C still kills at once.
  std::optional<Take> take(std::in_place, *effect, command);
  const auto writer = writer_for(command);
  if (writer->fps() == 0) {
    render_picture(command, take, *writer);
  } else {
    render_animation(command, *take, *writer);
  }
  stop_if_interrupted();
  writer->finish();
  take->stage.warn_of_drops();
  return kDone;
}

}  // namespace mote::cli
