#include "cli/stage.hpp"

#include <fmt/core.h>

#include "cli/records.hpp"

namespace mote::cli {

Stage::Stage(const Effect& played, const SceneOptions& options, std::span<const std::byte> snapshot)
    : effect(played),
      pool(options.threads),
      execution{.jobs = &pool, .simd = options.simd},
      world({.step_rate = effect.step_rate(),
             .max_particles = effect.capacity(),
             .max_instances = 1,
             .execution = execution}) {
  if (snapshot.empty()) {
    instance = world.play(effect, {.seed = options.seed.value_or(effect.seed())});
  } else if (world.restore(snapshot, {&effect, 1}) != Restored::ok) {
    throw std::runtime_error("a checkpoint's snapshot does not fit this scene");
  }
}

double Stage::time() const { return static_cast<double>(world.steps()) / effect.step_rate(); }

Counts Stage::totals() const {
  Counts total;
  for (std::size_t emitter = 0; emitter < effect.emitter_count(); ++emitter) {
    const Counts counts = world.counts(effect, emitter);
    total.alive += counts.alive;
    total.emitted += counts.emitted;
    total.dropped += counts.dropped;
  }
  return total;
}

std::vector<std::string> Stage::warnings() const {
  std::string drops;
  for (std::size_t emitter = 0; emitter < effect.emitter_count(); ++emitter) {
    if (const std::uint64_t dropped = world.counts(effect, emitter).dropped; dropped > 0) {
      drops += fmt::format("{}{} in {}", drops.empty() ? "" : ", ", dropped,
                           json_string(effect.emitter_name(emitter)));
    }
  }
  std::vector<std::string> lines;
  if (world.crowded(effect) > 0) {
    lines.emplace_back(
        "particles piled up beyond the cap on neighbours, so some pairs were left out");
  }
  if (!drops.empty()) {
    lines.push_back("births were dropped (" + drops + "); a higher capacity would keep them");
  }
  return lines;
}

}  // namespace mote::cli
