#include "sim/world/simulation.hpp"

#include <algorithm>
#include <cmath>

#include "sim/world/instances.hpp"

namespace mote::sim {
namespace {

// A time within this many steps of the end of a step counts as on it. Sixty frames of 1/60 s then
// make sixty steps, however their sum is rounded.
constexpr double kStepTolerance = 1e-4;

// An update of fewer steps than this is rounding: the time has not changed.
constexpr double kMinFrame = 1e-7;

/// Times the game's moves, and spawns the births that the last step deferred.
void resume_last_step(Simulation& simulation, double frame, InstanceMotion::Interval rest) {
  for (const auto& effect : simulation.state.effects) {
    if (!effect->usage.moving) continue;
    simulation.motion.begin_update(*effect, frame);
    if (!simulation.motion.begin_segments(*effect, rest)) continue;
    simulation.stepper.spawn_deferred({&effect, 1});
    simulation.motion.end_segments(*effect);
  }
}

/// `lag` is the part of the step that lies after the time that is drawn.
void run_step(Simulation& simulation, double lag) {
  WorldState& world = simulation.state;
  for (const auto& effect : world.effects) {
    forget_finished_instances(world, *effect);
    simulation.motion.begin_segments(*effect, {1 - lag, lag, true});
  }
  simulation.stepper.step(world.effects);
  for (const auto& effect : world.effects) {
    simulation.motion.end_segments(*effect);
    hold_paused_instances(world, *effect);
    release_finished_instances(world, *effect);
  }
}

}  // namespace

double Interpolation::rounded_lag() const { return lag > kStepTolerance ? lag : 0; }

void Simulation::advance(double steps_ahead) {
  const double steps = std::max(std::ceil(steps_ahead - kStepTolerance), 0.0);
  const double old_lag = interpolation.rounded_lag();
  interpolation.lag = steps - steps_ahead;
  const double lag = interpolation.rounded_lag();
  if (const double frame = steps + old_lag - lag; frame > kMinFrame) {
    const double lag_in_last_step = steps > 0 ? 0 : lag;
    resume_last_step(*this, frame, {old_lag - lag_in_last_step, lag_in_last_step, false});
    for (auto left = static_cast<std::int64_t>(std::min(steps, 1e18)); left > 0; --left) {
      run_step(*this, left == 1 ? lag : 0);
    }
  }
  state.events.publish();
}

}  // namespace mote::sim
