// Easing functions: Robert Penner's families, each in three modes.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace mote {

/// The values after `smooth` have no names in code: see ease_of().
enum class Ease : std::uint8_t { linear, step, smooth };

enum class EaseFamily : std::uint8_t { quad, cubic, sine, expo, back, elastic, bounce };
enum class EaseMode : std::uint8_t { in, out, in_out };

constexpr Ease ease_of(EaseMode mode, EaseFamily family) {
  return static_cast<Ease>(3 + 3 * static_cast<int>(family) + static_cast<int>(mode));
}

// These two are for the values after `smooth`.
constexpr EaseFamily family_of(Ease ease) {
  return static_cast<EaseFamily>(static_cast<int>(ease) / 3 - 1);
}
constexpr EaseMode mode_of(Ease ease) { return static_cast<EaseMode>(static_cast<int>(ease) % 3); }

/// How far `back` pulls back. The in-out mode has constants of its own, here and below.
constexpr double back_tension(EaseMode mode) {
  return 1.70158 * (mode == EaseMode::in_out ? 1.525 : 1);
}

/// The period of `elastic`, as a share of its time.
constexpr double elastic_period(EaseMode mode) { return mode == EaseMode::in_out ? 0.45 : 0.3; }

/// `out-bounce` is the least of four parabolas: kBounceCurvature * (u - center)^2 + lowest.
struct BounceArc {
  double center, lowest;
};
inline constexpr double kBounceCurvature = 7.5625;
inline constexpr BounceArc kBounceArcs[] = {
    {0, 0}, {1.5 / 2.75, 0.75}, {2.25 / 2.75, 0.9375}, {2.625 / 2.75, 0.984375}};

/// The names of all values, in order.
std::span<const std::string_view> ease_names();

/// The eased progress, which is 0 up to u = 0 and 1 from u = 1. It is the same on every platform.
double eased(Ease ease, double u);

/// The derivative of eased(), for u from 0 to 1. A jump counts for nothing.
double ease_slope(Ease ease, double u);

/// A bound on how far eased() goes below 0 or above 1.
double ease_overshoot(Ease ease);

}  // namespace mote
