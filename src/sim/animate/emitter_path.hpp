// The time that keyframes see, and where its path and its `position` put an emitter at that time.
#pragma once

#include <cstdint>

#include "sim/state/live_state.hpp"

namespace mote::sim {

/// The seconds on an emitter's clock, which starts with its own prewarm. In a loop, the clock goes
/// back to the emitter's `delay` with each round.
inline double emitter_seconds(const EmitterParams& params, std::int64_t ticks) {
  const DriverParams& drivers = params.drivers;
  const std::int64_t delay = params.emission.schedule.delay;
  if (drivers.loop_ticks > 0 && ticks > delay) ticks = delay + (ticks - delay) % drivers.loop_ticks;
  return static_cast<double>(ticks) / (drivers.step_rate * kTicksPerStep);
}

/// The motion of one instance's emitter with kMovingEmitter, in effect space.
class EmitterPath {
 public:
  EmitterPath(const EmitterParams& params, const LiveState& live, std::size_t instance);

  [[nodiscard]] EmitterPose pose(double seconds) const;

  /// In px/s. Jumps and changes of parameters count for nothing, here and below.
  [[nodiscard]] Pair velocity(double seconds) const;

  /// How far it has gone in the `duration` up to this time.
  [[nodiscard]] double distance(double seconds, double duration) const;

 private:
  /// The share of the path's duration that has passed since its last departure, not clamped.
  [[nodiscard]] double progress(double seconds) const;
  [[nodiscard]] Pair keyed_velocity(double seconds) const;

  const EmitterParams& params_;
  const Track* position_;  ///< Null unless it is driven.
  ParameterValues parameters_;
  std::span<const PathNode> nodes_;
  PathTiming timing_;
  double slack_;
};

}  // namespace mote::sim
