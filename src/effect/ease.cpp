#include "effect/ease.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"

namespace mote {
namespace {

// clang-format off
constexpr std::string_view kEaseNames[] = {
    "linear", "step", "smooth",
    "in-quad", "out-quad", "in-out-quad",
    "in-cubic", "out-cubic", "in-out-cubic",
    "in-sine", "out-sine", "in-out-sine",
    "in-expo", "out-expo", "in-out-expo",
    "in-back", "out-back", "in-out-back",
    "in-elastic", "out-elastic", "in-out-elastic",
    "in-bounce", "out-bounce", "in-out-bounce"};
// clang-format on

double cos_turns(double turns) { return portable_cos_sin(turns - std::floor(turns))[0]; }

double exponential_rise(double u) { return portable_exp((u - 1) * 10 * std::numbers::ln2); }

double ease_in(Ease ease, double u) {
  switch (family_of(ease)) {
    case EaseFamily::quad:
      return u * u;
    case EaseFamily::cubic:
      return u * u * u;
    case EaseFamily::sine:
      return 1 - cos_turns(u / 4);
    case EaseFamily::expo:
      return exponential_rise(u);
    case EaseFamily::back:
      return u * u * (u + back_tension(mode_of(ease)) * (u - 1));
    case EaseFamily::elastic:
      return exponential_rise(u) * cos_turns((1 - u) / elastic_period(mode_of(ease)));
    case EaseFamily::bounce:
      break;
  }
  double least = 1;
  for (const BounceArc arc : kBounceArcs) {
    const double offset = 1 - u - arc.center;
    least = std::min(least, kBounceCurvature * offset * offset + arc.lowest);
  }
  return 1 - least;
}

}  // namespace

std::span<const std::string_view> ease_names() { return kEaseNames; }

double eased(Ease ease, double u) {
  if (u <= 0 || u >= 1) return u <= 0 ? 0 : 1;
  if (ease == Ease::linear) return u;
  if (ease == Ease::step) return 0;
  if (ease == Ease::smooth) return u * u * (3 - 2 * u);
  if (mode_of(ease) == EaseMode::in) return ease_in(ease, u);
  if (mode_of(ease) == EaseMode::out) return 1 - ease_in(ease, 1 - u);
  return u < 0.5 ? ease_in(ease, 2 * u) / 2 : 1 - ease_in(ease, 2 - 2 * u) / 2;
}

double ease_slope(Ease ease, double u) {
  if (ease == Ease::linear) return 1;
  const double before = std::max(u - 1e-5, 1e-9);
  const double after = std::min(u + 1e-5, 1 - 1e-9);
  return (eased(ease, after) - eased(ease, before)) / (after - before);
}

double ease_overshoot(Ease ease) {
  if (ease <= Ease::smooth) return 0;
  const EaseFamily family = family_of(ease);
  return family == EaseFamily::back ? 0.101 : family == EaseFamily::elastic ? 0.374 : 0;
}

}  // namespace mote
