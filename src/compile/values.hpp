// The value types of compiled parameters. Numbers are floats, angles are in turns, and times are in
// steps or ticks.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "compile/layout.hpp"
#include "effect/effect_data.hpp"

namespace mote::compile {

/// Births are timed to a tick, which is 1/65536 of a step.
inline constexpr std::int64_t kTicksPerStep = 65536;

/// A time, in steps or ticks, that is never reached.
inline constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

inline constexpr double kTurnsPerDegree = 1.0 / 360;

/// Rates are multiplied by this, so that rounding cannot drop an event that is due at the very end
/// of a step or of a lifetime.
inline constexpr double kRateBias = 1 + 0x1p-22;

// A speed is 0 or lies between these, so that no later step meets a subnormal or an infinity.
inline constexpr float kMinSpeed = 1e-12F;
inline constexpr float kMaxSpeed = 1e12F;

/// Rounds to a float. Values so small that their products could be subnormal become zero.
constexpr float narrow(double value) {
  return value > -1e-15 && value < 1e-15 ? 0 : static_cast<float>(value);
}

constexpr Vec2 narrow(Pair pair) { return {narrow(pair.x), narrow(pair.y)}; }

inline std::int64_t round_to_int(double value) {
  return static_cast<std::int64_t>(std::floor(value + 0.5));
}

/// Red is the low byte, whatever the machine's byte order.
constexpr std::uint32_t pack_rgba(Color color) {
  return std::uint32_t{color.r} | std::uint32_t{color.g} << 8 | std::uint32_t{color.b} << 16 |
         std::uint32_t{color.a} << 24;
}

/// low + width * u, for u uniform in [0, 1).
struct RandomRange {
  float low = 0;
  float width = 0;
  StoredIndex stored = 0;  ///< If it is set, each particle has its value there instead.

  [[nodiscard]] bool is_zero() const { return low == 0 && width == 0; }
};

constexpr RandomRange random_range(Range range, double scale = 1) {
  return {narrow(range.low * scale), narrow((range.high - range.low) * scale)};
}

/// One of `choices` consecutive whole numbers from `low`, each equally likely.
struct CountRange {
  std::uint64_t low = 0;
  std::uint64_t choices = 1;
};

constexpr CountRange count_range(Range range) {
  const double low = std::min(range.low, range.high);  // parameters may cross
  return {static_cast<std::uint64_t>(low),
          static_cast<std::uint64_t>(std::max(range.low, range.high) - low) + 1};
}

/// A piecewise linear curve, stored as its first value plus one clamped ramp for each segment.
/// Evaluating it needs no search and no gather.
template <std::size_t kChannels>
struct RampCurve {
  struct Ramp {
    float start = 0;
    float inverse_length = 0;
    std::array<float, kChannels> rise{};
  };

  /// A stop of a curve that ramps cannot express.
  struct GeneralStop {
    float start = 0;  ///< These three are of the segment that leads to it.
    float inverse_length = 0;
    Ease ease = Ease::linear;
    std::array<float, kChannels> value{};
    StoredIndex stored = 0;  ///< In place of `value`: a float, or a packed colour.
  };

  std::array<float, kChannels> first{};
  std::vector<Ramp> ramps{};
  /// Set for a curve with an ease or a stored stop. The members above then give 1 throughout.
  std::vector<GeneralStop> general{};

  [[nodiscard]] bool is_constant() const { return ramps.empty() && general.empty(); }

  /// Whether it is one straight line from t = 0 to 1, which needs no clamping.
  [[nodiscard]] bool is_line() const {
    return is_constant() ||
           (ramps.size() == 1 && ramps[0].start == 0 && ramps[0].inverse_length == 1);
  }
};

/// A bound on the magnitude of a curve, which is 1 if it has no stops.
inline double max_of(const Curve& curve) {
  double largest = curve.empty() ? 1 : 0;
  double overshoot = 0;
  for (const Stop<double>& stop : curve) {
    largest = std::max(largest, std::abs(stop.value));
    overshoot = std::max(overshoot, ease_overshoot(stop.ease));
  }
  return largest * (1 + 2 * overshoot);
}

/// With no stops, the result is 1 throughout. Colour channels are in 0..1. `general` asks for
/// that form even without an ease.
RampCurve<1> compile_curve(const Curve& curve, bool general = false);
RampCurve<4> compile_curve(const Gradient& gradient, bool general = false);

/// The same as ramps, with each ease replaced by a few straight lines.
RampCurve<1> flatten_curve(const Curve& curve);
RampCurve<4> flatten_curve(const Gradient& gradient);

}  // namespace mote::compile
