#include "bake/playback.hpp"

namespace mote::bake {

Playback::Playback(const Effect& effect, const PlaybackOptions& options)
    : effect_(effect),
      world_(
          {.step_rate = effect.step_rate(),
           .max_particles = options.max_particles > 0 ? options.max_particles : effect.capacity(),
           .max_instances = options.max_instances,
           .execution = options.execution}) {
  if (!options.autoplay) return;
  play(effect, {.seed = options.seed.value_or(effect.seed()),
                .variant = options.variant,
                .params = options.params});
}

double Playback::step_time() const {
  return static_cast<double>(world_.steps()) / effect_.step_rate();
}

Counts Playback::counts() const {
  Counts total;
  for (std::size_t emitter = 0; emitter < effect_.emitter_count(); ++emitter) {
    const Counts counts = world_.counts(effect_, emitter);
    total.alive += counts.alive;
    total.emitted += counts.emitted;
    total.dropped += counts.dropped;
  }
  return total;
}

void Playback::play(const Effect& effect, const PlayOptions& options) {
  instance_ = world_.play(effect, options);
  effect_ = effect;
}

void Playback::reload(const Effect& effect) {
  world_.reload(effect_, effect);
  effect_ = effect;
}

void Playback::step() {
  world_.step();
  time_ = step_time();
}

void Playback::advance_to(double time) {
  time_ = time;
  world_.advance_to(time);
}

std::vector<std::byte> Playback::save() const {
  std::vector<std::byte> bytes(world_.save({}));
  world_.save(bytes);
  return bytes;
}

bool Playback::restore(std::span<const std::byte> snapshot, std::optional<double> time) {
  if (world_.restore(snapshot, {&effect_, 1}) != Restored::ok) return false;
  time_ = time.value_or(step_time());
  return true;
}

}  // namespace mote::bake
