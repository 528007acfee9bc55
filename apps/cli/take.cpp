#include "cli/take.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace mote::cli {
namespace {

// A checkpoint is the size of the world's snapshot, that snapshot, and the film's.
using Size = std::uint64_t;

FilmOptions film_options(const Render& command, const Execution& execution) {
  return {.width = command.width,
          .height = command.height,
          .execution = execution,
          .transparent = command.alpha != Alpha::none};
}

std::span<const std::byte> snapshot_in(std::string_view saved) {
  if (saved.empty()) return {};
  Size size = 0;
  std::memcpy(&size, saved.data(), std::min(sizeof size, saved.size()));
  return std::as_bytes(std::span(saved.substr(sizeof size, size)));
}

}  // namespace

Take::Take(const Effect& effect, const Render& command, std::string_view saved)
    : stage(effect, command.options, snapshot_in(saved)),
      film_(effect.canvas(), film_options(command, stage.execution)),
      now_(stage.time()) {
  if (saved.empty()) return;
  const std::string_view rest = saved.substr(sizeof(Size) + snapshot_in(saved).size());
  if (!film_.restore(std::as_bytes(std::span(rest)))) {
    throw std::runtime_error("a checkpoint's afterimage does not fit this picture");
  }
}

Picture Take::shoot(double time, Onlooker& onlooker) {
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

// A snapshot lacks the particles that died in its last step, which a picture within that step
// shows. So it is taken at the very end of a step, and over a step before the picture.
std::string Take::checkpoint(double time, Onlooker& onlooker) {
  const double step = std::ceil(time * stage.effect.step_rate()) - 2;
  if (step < 0) return {};
  shoot(step / stage.effect.step_rate(), onlooker);

  const Size size = stage.world.save({});
  std::string saved(sizeof size + size + film_.save({}), '\0');
  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(saved));
  std::memcpy(bytes.data(), &size, sizeof size);
  stage.world.save(bytes.subspan(sizeof size));
  film_.save(bytes.subspan(sizeof size + size));
  return saved;
}

Loop as_played(const Effect& effect, const Render& command, double seconds) try {
  if (!command.loop) return {effect};
  const SceneOptions& options = command.options;
  ThreadPool pool(options.threads);
  return make_loop(effect, seconds, options.seed.value_or(effect.seed()), {&pool, options.simd});
} catch (const std::runtime_error& error) {
  throw std::runtime_error(command.scene + ": " + error.what());
}

}  // namespace mote::cli
