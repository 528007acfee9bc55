#include "support/model_animation.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace mote::test {
namespace {

constexpr double kPi = std::numbers::pi;

double out_bounce(double x) {
  const auto arc = [x](double center, double lowest) {
    return 7.5625 * std::pow(x - center / 2.75, 2) + lowest;
  };
  return x < 1 / 2.75     ? arc(0, 0)
         : x < 2 / 2.75   ? arc(1.5, 0.75)
         : x < 2.5 / 2.75 ? arc(2.25, 0.9375)
                          : arc(2.625, 0.984375);
}

double in_out_back(double x) {
  constexpr double kC = 1.70158 * 1.525;
  return x < 0.5 ? std::pow(2 * x, 2) * ((kC + 1) * 2 * x - kC) / 2
                 : (std::pow(2 * x - 2, 2) * ((kC + 1) * (2 * x - 2) + kC) + 2) / 2;
}

double in_out_elastic(double x) {
  const double wave = std::sin((20 * x - 11.125) * 2 * kPi / 4.5);
  return x < 0.5 ? -std::exp2(20 * x - 10) * wave / 2 : std::exp2(10 - 20 * x) * wave / 2 + 1;
}

Pair lerp(Pair a, Pair b, double t) { return {std::lerp(a.x, b.x, t), std::lerp(a.y, b.y, t)}; }
double distance(Pair a, Pair b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Barry and Goldman's pyramid for the centripetal Catmull-Rom spline, from b to c.
Pair spline_point(Pair a, Pair b, Pair c, Pair d, double u) {
  const double t1 = std::sqrt(distance(a, b));
  const double t2 = t1 + std::sqrt(distance(b, c));
  const double t3 = t2 + std::sqrt(distance(c, d));
  const double t = std::lerp(t1, t2, u);
  const Pair middle = lerp(b, c, u);
  return lerp(lerp(lerp(a, b, t / t1), middle, t / t2),
              lerp(middle, lerp(c, d, (t - t2) / (t3 - t2)), (t - t1) / (t3 - t1)), u);
}

}  // namespace

double reference_ease(std::string_view name, double x) {
  using std::pow;
  static const std::map<std::string_view, double (*)(double)> kFormulas{
      {"linear", [](double t) { return t; }},
      {"step", [](double /*t*/) { return 0.0; }},
      {"smooth", [](double t) { return 3 * t * t - 2 * t * t * t; }},
      {"in-quad", [](double t) { return t * t; }},
      {"out-quad", [](double t) { return t * (2 - t); }},
      {"in-out-quad", [](double t) { return t < 0.5 ? 2 * t * t : 1 - pow(2 - 2 * t, 2) / 2; }},
      {"in-cubic", [](double t) { return pow(t, 3); }},
      {"out-cubic", [](double t) { return 1 + pow(t - 1, 3); }},
      {"in-out-cubic",
       [](double t) { return t < 0.5 ? 4 * pow(t, 3) : 1 - pow(2 - 2 * t, 3) / 2; }},
      {"in-sine", [](double t) { return 1 - std::cos(t * kPi / 2); }},
      {"out-sine", [](double t) { return std::sin(t * kPi / 2); }},
      {"in-out-sine", [](double t) { return (1 - std::cos(t * kPi)) / 2; }},
      {"in-expo", [](double t) { return std::exp2(10 * t - 10); }},
      {"out-expo", [](double t) { return 1 - std::exp2(-10 * t); }},
      {"in-out-expo",
       [](double t) { return t < 0.5 ? std::exp2(20 * t - 11) : 1 - std::exp2(9 - 20 * t); }},
      {"in-back", [](double t) { return 2.70158 * pow(t, 3) - 1.70158 * t * t; }},
      {"out-back", [](double t) { return 1 + 2.70158 * pow(t - 1, 3) + 1.70158 * pow(t - 1, 2); }},
      {"in-out-back", in_out_back},
      {"in-elastic",
       [](double t) { return -std::exp2(10 * t - 10) * std::sin((10 * t - 10.75) * 2 * kPi / 3); }},
      {"out-elastic",
       [](double t) { return std::exp2(-10 * t) * std::sin((10 * t - 0.75) * 2 * kPi / 3) + 1; }},
      {"in-out-elastic", in_out_elastic},
      {"in-bounce", [](double t) { return 1 - out_bounce(1 - t); }},
      {"out-bounce", out_bounce},
      {"in-out-bounce", [](double t) {
         return t < 0.5 ? (1 - out_bounce(1 - 2 * t)) / 2 : (1 + out_bounce(2 * t - 1)) / 2;
       }}};
  return x <= 0 ? 0 : x >= 1 ? 1 : name == "linear" ? x : kFormulas.at(name)(x);
}

double keyed_value(const Animation& animation, std::size_t component, double seconds,
                   const Parameters& parameters) {
  const auto value = [&](const Keyframe& key) {
    const Operand operand = key.value[component];
    return operand.parameter < 0 ? operand.number
                                 : parameters[operand.parameter / 4].value[operand.parameter % 4];
  };
  double x =
      animation.over.empty() ? seconds : find_parameter(parameters, animation.over)->value[0];
  if (animation.repeat != kEndless) x -= std::floor(x / animation.repeat) * animation.repeat;
  const Keyframes& keys = animation.keys;
  if (x < keys.front().at) return value(keys.front());
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if (x >= keys[i].at) continue;
    const Keyframe& from = keys[i - 1];
    return std::lerp(
        value(from), value(keys[i]),
        reference_ease(from.ease.value_or(animation.ease), (x - from.at) / (keys[i].at - from.at)));
  }
  return value(keys.back());
}

double distance_to_keyframe(const Animation& animation, double seconds) {
  double nearest = kEndless;
  if (!animation.over.empty() || animation.keys.size() < 2 || seconds == 0) return nearest;
  if (animation.repeat != kEndless) {
    seconds -= std::floor(seconds / animation.repeat) * animation.repeat;
    nearest = std::min(seconds, animation.repeat - seconds);
  }
  for (const Keyframe& key : animation.keys)
    nearest = std::min(nearest, std::abs(key.at - seconds));
  return nearest;
}

ReferencePath::ReferencePath(const Points& points, bool smooth)
    : points_{points[0]}, distances_{0} {
  const int pieces = smooth ? 500 : 1;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    // An end's missing neighbour is the mirror image of the other.
    const Pair before = i > 0 ? points[i - 1] : lerp(points[1], points[0], 2);
    const Pair after = i + 2 < points.size() ? points[i + 2] : lerp(points[i], points[i + 1], 2);
    for (int k = 1; k <= pieces; ++k) {
      const Pair next = spline_point(before, points[i], points[i + 1], after, 1.0 * k / pieces);
      distances_.push_back(distances_.back() + distance(points_.back(), next));
      points_.push_back(next);
    }
  }
}

ReferencePath::Point ReferencePath::at(double share) const {
  const double wanted = share * length();
  const std::size_t i =
      std::upper_bound(distances_.begin() + 1, distances_.end() - 1, wanted) - distances_.begin();
  const Pair a = points_[i - 1];
  const Pair b = points_[i];
  return {lerp(a, b, (wanted - distances_[i - 1]) / (distances_[i] - distances_[i - 1])),
          std::atan2(b.y - a.y, b.x - a.x)};
}

}  // namespace mote::test
