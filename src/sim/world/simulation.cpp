#include "sim/world/simulation.hpp"

#include "sim/world/instances.hpp"
#include "sim/world/regroup.hpp"

namespace mote::sim {

void Simulation::resume_last_step(EffectRuntime& effect, const Advance& advance) {
  if (!effect.usage.moving) return;
  motion.begin_update(effect, advance.frame());
  const double lag = advance.lag_before(advance.steps);
  if (!motion.begin_segments(effect, {advance.old_lag - lag, lag, false})) return;
  EffectRuntime* const only[] = {&effect};
  stepper.spawn_deferred(only);
  motion.end_segments(effect);
  effect.usage.bounds_measured = false;
}

void Simulation::step_effects(EffectList effects, double lag) {
  for (EffectRuntime* effect : effects) motion.begin_segments(*effect, {1 - lag, lag, true});
  stepper.step(effects);
  for (EffectRuntime* effect : effects) {
    motion.end_segments(*effect);
    hold_frozen_instances(state, *effect);
    release_finished_instances(state, *effect);
    effect->usage.bounds_measured = false;
  }
}

// To an instance with a clock of its own, each step of the world is an update of `time_scale`
// steps.
void Simulation::step_own_clock(EffectRuntime& effect) {
  const InstanceSlot& slot = state.instances[effect.playing.front()];
  effect.usage.bounds_measured = false;  // the game may have scaled it, even if it does not step
  OwnClock& clock = effect.clock;
  clock.last_scale = slot.is_frozen() ? 0 : slot.time_scale;
  if (clock.last_scale == 0) return;
  const Advance advance = clock.interpolation.advance(clock.last_scale - clock.interpolation.lag);
  if (!advance.moves_time()) return;
  const ClockScope scope(state, effect);
  resume_last_step(effect, advance);
  EffectRuntime* const only[] = {&effect};
  for (std::int64_t left = advance.steps; left-- > 0 && !effect.playing.empty();) {
    step_effects(only, advance.lag_before(left));
  }
}

void Simulation::begin_update(const Advance& advance) {
  sweep(state);
  for (EffectRuntime* effect : state.effects.on_world_clock) resume_last_step(*effect, advance);
}

void Simulation::step(double lag) {
  regroup(state);
  state.colliders_move = true;
  step_effects(state.effects.on_world_clock, lag);
  state.colliders_move = false;
  for (EffectRuntime* effect : state.effects.on_own_clocks) step_own_clock(*effect);
}

}  // namespace mote::sim
