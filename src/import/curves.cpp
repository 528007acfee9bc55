#include "import/curves.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "effect/limits.hpp"

namespace mote::import {
namespace {

constexpr int kSamples = 200;
constexpr double kTolerance = 0.006;  // of the largest value

double blend(double a, double b, double share) { return a + (b - a) * share; }
Shade blend(Shade a, const Shade& b, double share) {
  for (std::size_t c = 0; c < a.size(); ++c) a[c] = blend(a[c], b[c], share);
  return a;
}

double gap(double a, double b) { return std::abs(a - b); }
double gap(const Shade& a, const Shade& b) {
  return std::max({gap(a[0], b[0]), gap(a[1], b[1]), gap(a[2], b[2]), gap(a[3], b[3])});
}

template <class Value>
Value along(const Stop<Value>& from, const Stop<Value>& to, double t) {
  return to.t > from.t ? blend(from.value, to.value, (t - from.t) / (to.t - from.t)) : to.value;
}

template <class Value>
Value evaluate(const std::vector<Stop<Value>>& stops, double t) {
  const auto next =
      std::upper_bound(stops.begin(), stops.end(), t,
                       [](double at, const Stop<Value>& stop) { return at < stop.t; });
  if (next == stops.begin()) return next->value;
  return next == stops.end() ? stops.back().value : along(next[-1], *next, t);
}

template <class Value, class Function>
std::vector<Stop<Value>> samples_of(const Function& function) {
  std::vector<Stop<Value>> stops;
  for (int i = 0; i <= kSamples; ++i) {
    const double t = 1.0 * i / kSamples;
    stops.push_back({t, function(t)});
  }
  return stops;
}

/// Douglas and Peucker's method: adds the stops that are needed after `first`, up to `last`.
template <class Value>
void keep_needed(const Stop<Value>* first, const Stop<Value>* last, double tolerance,
                 std::vector<Stop<Value>>& kept) {
  const Stop<Value>* worst = nullptr;
  double most = tolerance;
  for (const Stop<Value>* stop = first + 1; stop < last; ++stop) {
    const double miss = gap(stop->value, along(*first, *last, stop->t));
    if (miss <= most) continue;
    most = miss;
    worst = stop;
  }
  if (worst == nullptr) return kept.push_back(*last);
  keep_needed(first, worst, tolerance, kept);
  keep_needed(worst, last, tolerance, kept);
}

template <class Value>
std::vector<Stop<Value>> simplify(std::vector<Stop<Value>> stops) {
  if (stops.empty()) return stops;
  std::stable_sort(stops.begin(), stops.end(),
                   [](const auto& a, const auto& b) { return a.t < b.t; });
  if (stops.size() > limits::kStops || stops.front().t < 0 || stops.back().t > 1) {
    stops = samples_of<Value>([&](double t) { return evaluate(stops, t); });
  }
  double largest = 0;
  double change = 0;
  for (const Stop<Value>& stop : stops) {
    largest = std::max(largest, gap(stop.value, Value{}));
    change = std::max(change, gap(stop.value, stops[0].value));
  }
  if (change <= largest * 1e-9) return {{0, stops[0].value}};
  std::vector<Stop<Value>> kept{stops.front()};
  keep_needed(&stops.front(), &stops.back(), std::min(largest, 4 * change) * kTolerance, kept);
  return kept;
}

}  // namespace

Shade operator*(const Shade& a, const Shade& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
}

Color color_of(const Shade& shade) {
  const auto byte = [&](std::size_t c) {
    return static_cast<std::uint8_t>(shade[c] > 0 ? std::floor(std::min(shade[c], 1.0) * 255 + 0.5)
                                                  : 0);
  };
  return {byte(0), byte(1), byte(2), byte(3)};
}

Range between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }

Range clamped(Range range, double least, double most) {
  const Range inside{std::clamp(range.low, least, most), std::clamp(range.high, least, most)};
  if (is_fixed(inside) || (range.low >= least && range.high <= most)) return inside;
  const double mean =
      ((inside.low - range.low) * inside.low + (inside.high - inside.low) * mean_of(inside) +
       (range.high - inside.high) * inside.high) /
      (range.high - range.low);
  const double half = std::max(std::min(mean - inside.low, inside.high - mean), 0.0);
  return {std::max(mean - half, least), std::min(mean + half, most)};
}

double degrees_of(Pair vector) {
  return portable_atan2(vector.y, vector.x) * 180 / std::numbers::pi;
}

Pair turned(Pair vector, double degrees) {
  const auto [cos, sin] = portable_cos_sin(degrees / 360 - std::floor(degrees / 360));
  return {vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos};
}

double value_at(const Curve& curve, double t) { return curve.empty() ? 1 : evaluate(curve, t); }

Shade value_at(const Shades& shades, double t) {
  return shades.empty() ? Shade{1, 1, 1, 1} : evaluate(shades, t);
}

Range span_of(const Curve& curve) {
  Range span{curve[0].value, curve[0].value};
  for (const Stop<double>& stop : curve) {
    span = {std::min(span.low, stop.value), std::max(span.high, stop.value)};
  }
  return span;
}

Curve simplified(Curve curve) { return simplify(std::move(curve)); }
Shades simplified(Shades shades) { return simplify(std::move(shades)); }

Curve sampled(const std::function<double(double)>& function) {
  return simplify(samples_of<double>(function));
}

Shades sampled_shades(const std::function<Shade(double)>& function) {
  return simplify(samples_of<Shade>(function));
}

Curve ratio_of(const std::function<double(double)>& above,
               const std::function<double(double)>& below) {
  return sampled([&](double t) {
    const double inside = std::clamp(t, 1e-6, 1 - 1e-6);
    const double high = std::abs(above(inside));
    const double wide = std::abs(below(inside));
    return high == wide ? 1 : std::min(high / std::max(wide, 1e-12), 1e4);
  });
}

void set_over_life(Range& at_birth, Curve& over_life, Range factor, Curve values) {
  for (Stop<double>& stop : values) stop.value = std::max(stop.value, 0.0);
  values = simplified(std::move(values));
  const double peak = values.empty() ? 1 : span_of(values).high;
  at_birth = factor * peak;
  over_life.clear();
  if (values.size() < 2 || is_zero(at_birth)) return;
  for (const Stop<double>& stop : values) over_life.push_back({stop.t, stop.value / peak});
}

void set_colors(Emitter& emitter, const Shades& shades) {
  Shades tints;
  Curve alphas;
  for (const auto& [t, shade] : shades) {
    const auto unit = [](double value) { return std::clamp(value, 0.0, 1.0); };
    tints.push_back({t, {unit(shade[0]), unit(shade[1]), unit(shade[2]), 1}});
    alphas.push_back({t, unit(shade[3])});
  }
  tints = simplified(std::move(tints));
  if (tints.size() == 1) emitter.color = {color_of(tints[0].value)};
  for (std::size_t i = 0; tints.size() > 1 && i < tints.size(); ++i) {
    emitter.color_over_life.push_back({tints[i].t, color_of(tints[i].value)});
  }
  set_over_life(emitter.alpha, emitter.alpha_over_life, {1, 1}, std::move(alphas));
}

void set_directions(Emitter& emitter, Range degrees) {
  const double middle = mean_of(degrees);
  emitter.angle = middle - 360 * std::floor(middle / 360 + 0.5);
  emitter.spread = std::min(degrees.high - middle, 180.0);
}

}  // namespace mote::import
