// The time that is drawn, which lies between the fixed steps.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace mote::sim {

/// What moving the drawn time takes. All are in steps.
struct Advance {
  std::int64_t steps;  ///< Whole steps to run.
  double old_lag;      ///< See Interpolation.
  double lag;

  /// How far the drawn time moves.
  [[nodiscard]] double frame() const { return static_cast<double>(steps) + old_lag - lag; }

  /// A frame shorter than this is rounding: the time has not changed.
  [[nodiscard]] bool moves_time() const { return frame() > 1e-7; }

  /// The lag in the step after which `left` more are run.
  [[nodiscard]] double lag_before(std::int64_t left) const { return left == 0 ? lag : 0; }
};

struct Interpolation {
  /// A time within this many steps of the end of a step counts as on it. Sixty frames of 1/60 s
  /// then make sixty steps, however their sum is rounded.
  static constexpr double kTolerance = 1e-4;

  double lag = 0;  ///< Steps, from 0 to 1, from the drawn time to the end of the last step.

  /// The lag, but exactly 0 when the time is on a step.
  [[nodiscard]] double rounded_lag() const { return lag > kTolerance ? lag : 0; }
  [[nodiscard]] float steps_back() const { return static_cast<float>(rounded_lag()); }

  /// Moves the drawn time to this many steps past the end of the last step.
  Advance advance(double steps_ahead) {
    const double steps = std::max(std::ceil(steps_ahead - kTolerance), 0.0);
    const double old_lag = rounded_lag();
    lag = steps - steps_ahead;
    return {static_cast<std::int64_t>(std::min(steps, 1e18)), old_lag, rounded_lag()};
  }
};

}  // namespace mote::sim
