#include "sim/world/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "sim/world/instances.hpp"

namespace mote::sim {
namespace {

// A time within this many steps of the end of a step counts as on it. Sixty frames of 1/60 s then
// make sixty steps, however their sum is rounded.
constexpr double kStepTolerance = 1e-4;

/// `elapsed` is the game's time, in steps, over which instances were moved. It gives their
/// velocity.
void run_steps(Simulation& simulation, std::int64_t count, double elapsed) {
  WorldState& world = simulation.state;
  for (std::int64_t left = count; left > 0; --left) {
    for (const auto& effect : world.effects) {
      forget_finished_instances(world, *effect);
      simulation.motion.begin_step(*effect, left,
                                   left == count ? std::optional(elapsed) : std::nullopt);
    }
    simulation.stepper.step(world.effects);
    for (const auto& effect : world.effects) {
      simulation.motion.end_step(*effect, left);
      hold_paused_instances(world, *effect);
      release_finished_instances(world, *effect);
    }
  }
}

}  // namespace

float Interpolation::steps_back() const {
  return lag > kStepTolerance ? static_cast<float>(lag) : 0;
}

void Simulation::advance(double steps_ahead) {
  const double steps = std::max(std::ceil(steps_ahead - kStepTolerance), 0.0);
  interpolation.lag = steps - steps_ahead;
  state.events.begin_update();
  if (steps > 0) {
    const double elapsed = steps + interpolation.lag_at_last_step - interpolation.steps_back();
    interpolation.lag_at_last_step = interpolation.steps_back();
    run_steps(*this, static_cast<std::int64_t>(std::min(steps, 1e18)), std::max(elapsed, 0.01));
  }
  state.events.end_update();
}

}  // namespace mote::sim
