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
  return {static_cast<std::uint64_t>(range.low),
          static_cast<std::uint64_t>(range.high - range.low) + 1};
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

  std::array<float, kChannels> first{};
  std::vector<Ramp> ramps{};

  /// Whether it is one straight line from t = 0 to 1, which needs no clamping.
  [[nodiscard]] bool is_line() const {
    return ramps.empty() ||
           (ramps.size() == 1 && ramps[0].start == 0 && ramps[0].inverse_length == 1);
  }
};

/// The largest magnitude of a curve, which is 1 if it has no stops.
inline double max_of(const Curve& curve) {
  double largest = curve.empty() ? 1 : 0;
  for (const Stop<double>& stop : curve) largest = std::max(largest, std::abs(stop.value));
  return largest;
}

/// With no stops, the result is 1 throughout. Colour channels are in 0..1.
RampCurve<1> compile_curve(const Curve& curve);
RampCurve<4> compile_curve(const Gradient& gradient);

}  // namespace mote::compile
