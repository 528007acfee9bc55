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

double blend(double a, double b, double fraction) { return a + (b - a) * fraction; }
Rgba blend(Rgba a, const Rgba& b, double fraction) {
  for (std::size_t c = 0; c < a.size(); ++c) a[c] = blend(a[c], b[c], fraction);
  return a;
}

double gap(double a, double b) { return std::abs(a - b); }
double gap(const Rgba& a, const Rgba& b) {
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
std::vector<Stop<Value>> sample_evenly(const Function& function) {
  std::vector<Stop<Value>> stops;
  for (int i = 0; i <= kSamples; ++i) {
    const double t = 1.0 * i / kSamples;
    stops.push_back({t, function(t)});
  }
  return stops;
}

/// Douglas-Peucker simplification: appends the stops that are needed after `first`, up to `last`.
template <class Value>
void append_needed_stops(const Stop<Value>* first, const Stop<Value>* last, double tolerance,
                         std::vector<Stop<Value>>& kept) {
  const Stop<Value>* worst = nullptr;
  double upper = tolerance;
  for (const Stop<Value>* stop = first + 1; stop < last; ++stop) {
    const double miss = gap(stop->value, along(*first, *last, stop->t));
    if (miss <= upper) continue;
    upper = miss;
    worst = stop;
  }
  if (worst == nullptr) return kept.push_back(*last);
  append_needed_stops(first, worst, tolerance, kept);
  append_needed_stops(worst, last, tolerance, kept);
}

template <class Value>
std::vector<Stop<Value>> simplify(std::vector<Stop<Value>> stops) {
  if (stops.empty()) return stops;
  std::stable_sort(stops.begin(), stops.end(),
                   [](const auto& a, const auto& b) { return a.t < b.t; });
  if (stops.size() > limits::kStops || stops.front().t < 0 || stops.back().t > 1) {
    stops = sample_evenly<Value>([&](double t) { return evaluate(stops, t); });
  }
  double largest = 0;
  double change = 0;
  for (const Stop<Value>& stop : stops) {
    largest = std::max(largest, gap(stop.value, Value{}));
    change = std::max(change, gap(stop.value, stops[0].value));
  }
  if (change <= largest * 1e-9) return {{0, stops[0].value}};
  std::vector<Stop<Value>> kept{stops.front()};
  append_needed_stops(&stops.front(), &stops.back(), std::min(largest, 4 * change) * kTolerance,
                      kept);
  return kept;
}

}  // namespace

Rgba operator*(const Rgba& a, const Rgba& b) {
  return {a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3]};
}

Color to_color(const Rgba& rgba) {
  const auto byte = [&](std::size_t c) {
    return static_cast<std::uint8_t>(rgba[c] > 0 ? std::floor(std::min(rgba[c], 1.0) * 255 + 0.5)
                                                 : 0);
  };
  return {byte(0), byte(1), byte(2), byte(3)};
}

Range between(double a, double b) { return {std::min(a, b), std::max(a, b)}; }

Range clamped(Range range, double lower, double upper) {
  const Range inside{std::clamp(range.low, lower, upper), std::clamp(range.high, lower, upper)};
  if (is_fixed(inside) || (range.low >= lower && range.high <= upper)) return inside;
  const double mean =
      ((inside.low - range.low) * inside.low + (inside.high - inside.low) * midpoint(inside) +
       (range.high - inside.high) * inside.high) /
      (range.high - range.low);
  const double half = std::max(std::min(mean - inside.low, inside.high - mean), 0.0);
  return {std::max(mean - half, lower), std::min(mean + half, upper)};
}

double angle_degrees(Pair vector) {
  return portable_atan2(vector.y, vector.x) * 180 / std::numbers::pi;
}

Pair rotated(Pair vector, double degrees) {
  const auto [cos, sin] = portable_cos_sin(degrees / 360 - std::floor(degrees / 360));
  return {vector.x * cos - vector.y * sin, vector.x * sin + vector.y * cos};
}

double length(Pair vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

double mean_value(const Curve& curve) {
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) sum += value_at(curve, (i + 0.5) / kSamples);
  return sum / kSamples;
}

double value_at(const Curve& curve, double t) { return curve.empty() ? 1 : evaluate(curve, t); }

Rgba value_at(const RgbaStops& gradient, double t) {
  return gradient.empty() ? Rgba{1, 1, 1, 1} : evaluate(gradient, t);
}

Range value_range(const Curve& curve) {
  Range span{curve[0].value, curve[0].value};
  for (const Stop<double>& stop : curve) {
    span = {std::min(span.low, stop.value), std::max(span.high, stop.value)};
  }
  return span;
}

Curve simplified(Curve curve) { return simplify(std::move(curve)); }
RgbaStops simplified(RgbaStops gradient) { return simplify(std::move(gradient)); }

Curve sampled(const std::function<double(double)>& function) {
  return simplify(sample_evenly<double>(function));
}

RgbaStops sampled_gradient(const std::function<Rgba(double)>& function) {
  return simplify(sample_evenly<Rgba>(function));
}

Curve sample_ratio(const std::function<double(double)>& above,
                   const std::function<double(double)>& below) {
  return sampled([&](double t) {
    const double inside = std::clamp(t, 1e-6, 1 - 1e-6);
    const double high = std::abs(above(inside));
    const double wide = std::abs(below(inside));
    return high == wide ? 1 : std::min(high / std::max(wide, 1e-12), 1e4);
  });
}

void set_over_life(Range& initial, Curve& over_life, Range factor, Curve values) {
  for (Stop<double>& stop : values) stop.value = std::max(stop.value, 0.0);
  values = simplified(std::move(values));
  const double peak = values.empty() ? 1 : value_range(values).high;
  initial = factor * peak;
  over_life.clear();
  if (values.size() < 2 || is_zero(initial)) return;
  for (const Stop<double>& stop : values) over_life.push_back({stop.t, stop.value / peak});
}

void set_colors(Emitter& emitter, const RgbaStops& gradient) {
  RgbaStops tints;
  Curve alphas;
  for (const auto& [t, rgba, ease] : gradient) {
    const auto unit = [](double value) { return std::clamp(value, 0.0, 1.0); };
    tints.push_back({t, {unit(rgba[0]), unit(rgba[1]), unit(rgba[2]), 1}});
    alphas.push_back({t, unit(rgba[3])});
  }
  tints = simplified(std::move(tints));
  if (tints.size() == 1) emitter.color = {to_color(tints[0].value)};
  for (std::size_t i = 0; tints.size() > 1 && i < tints.size(); ++i) {
    emitter.color_over_life.push_back({tints[i].t, to_color(tints[i].value)});
  }
  set_over_life(emitter.alpha, emitter.alpha_over_life, {1, 1}, std::move(alphas));
}

void set_scaled(Emitter& emitter, Quantity quantity, Range& initial, Range drawn, Curve curve,
                std::optional<Range> period) {
  initial = curve.size() == 1 ? drawn * curve[0].value : drawn;
  if (curve.size() < 2) return;
  // Multiplying by c is the same as interpolating toward 0 by 1 - c.
  for (Stop<double>& stop : curve) stop.value = 1 - stop.value;
  emitter.changes.push_back(
      {.of = quantity, .to = Range{}, .curve = std::move(curve), .period = period});
}

void set_directions(Emitter& emitter, Range degrees) {
  const double middle = midpoint(degrees);
  emitter.angle = middle - 360 * std::floor(middle / 360 + 0.5);
  emitter.spread = std::min(degrees.high - middle, 180.0);
}

}  // namespace mote::import
