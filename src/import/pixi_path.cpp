#include "import/pixi_path.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/portable_math.hpp"
#include "base/strings.hpp"
#include "effect/limits.hpp"
#include "scene/parse_number.hpp"

namespace mote::import {
namespace {

constexpr double kInvalid = std::numeric_limits<double>::quiet_NaN();
constexpr int kPieces = 200;

double exponential(double x) {
  if (!(std::abs(x) < 1e9)) return kInvalid;
  return x <= 0 ? portable_exp(x) : 1 / portable_exp(-x);
}

double logarithm(double x) { return x > 0 && std::isnormal(x) ? portable_log(x) : kInvalid; }

double power(double base, double exponent) {
  if (base == 0) return exponent == 0 ? 1 : 0;
  if (base < 0 && exponent != std::floor(exponent)) return kInvalid;
  const double size = exponential(exponent * logarithm(std::abs(base)));
  return base < 0 && std::fmod(exponent, 2) != 0 ? -size : size;
}

double call(std::string_view name, double a, double b) {
  using std::numbers::ln10, std::numbers::ln2, std::numbers::pi;
  if (!std::isfinite(a) || !std::isfinite(b)) return kInvalid;
  const Pair unit = rotated({1, 0}, a * 180 / pi);
  const double up = exponential(a);
  const double cosine_of_asin = std::sqrt(1 - a * a);
  const std::pair<std::string_view, double> results[] = {
      {"sin", unit.y},
      {"cos", unit.x},
      {"tan", unit.y / unit.x},
      {"asin", portable_atan2(a, cosine_of_asin)},
      {"acos", portable_atan2(cosine_of_asin, a)},
      {"atan", portable_atan2(a, 1)},
      {"atan2", portable_atan2(a, b)},
      {"sinh", (up - 1 / up) / 2},
      {"cosh", (up + 1 / up) / 2},
      {"tanh", 1 - 2 / (up * up + 1)},
      {"exp", up},
      {"log", logarithm(a)},
      {"log2", logarithm(a) / ln2},
      {"log10", logarithm(a) / ln10},
      {"log1p", logarithm(a + 1)},
      {"pow", power(a, b)},
      {"sqrt", std::sqrt(a)},
      {"hypot", length({a, b})},
      {"abs", std::abs(a)},
      {"floor", std::floor(a)},
      {"ceil", std::ceil(a)},
      {"round", std::floor(a + 0.5)},
      {"sign", a > 0   ? 1
               : a < 0 ? -1
                       : 0},
      {"min", std::min(a, b)},
      {"max", std::max(a, b)}};
  for (const auto& [known, result] : results) {
    if (known == name) return result;
  }
  return kInvalid;
}

/// Recursive descent. Any error makes the result NaN.
class Formula {
 public:
  Formula(std::string_view text, double x) : rest_(text), x_(x) {}

  double whole() {
    const double value = sum(0);
    return trim(rest_).empty() ? value : kInvalid;
  }

 private:
  bool take(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  double sum(std::size_t depth) {
    for (double value = product(depth);;) {
      if (take("+")) {
        value += product(depth);
      } else if (take("-")) {
        value -= product(depth);
      } else {
        return value;
      }
    }
  }

  double product(std::size_t depth) {
    for (double value = factor(depth);;) {
      if (take("*")) {
        value *= factor(depth);
      } else if (take("/")) {
        value /= factor(depth);
      } else {
        return value;
      }
    }
  }

  double factor(std::size_t depth) {
    if (++depth > limits::kNesting) return kInvalid;
    if (take("-")) return -factor(depth);
    if (take("+")) return factor(depth);
    const double base = atom(depth);
    return take("**") ? call("pow", base, factor(depth)) : base;
  }

  double atom(std::size_t depth) {
    if (take("(")) {
      const double value = sum(depth);
      return take(")") ? value : kInvalid;
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of("+-*/(), \t\r\n"));
    rest_.remove_prefix(word.size());
    if (take("(")) {
      const double first = sum(depth);
      const double second = take(",") ? sum(depth) : 0;
      return take(")") ? call(word, first, second) : kInvalid;
    }
    using namespace std::numbers;
    const std::pair<std::string_view, double> constants[] = {
        {"x", x_},        {"PI", pi},         {"E", e},
        {"LN2", ln2},     {"LN10", ln10},     {"SQRT2", sqrt2},
        {"LOG2E", log2e}, {"LOG10E", log10e}, {"SQRT1_2", sqrt2 / 2}};
    for (const auto& [name, value] : constants) {
      if (name == word) return value;
    }
    return scene::parse_number(word).value_or(kInvalid);
  }

  std::string_view rest_;
  double x_;
};

}  // namespace

std::optional<double> evaluate_formula(std::string_view formula, double x) {
  if (formula.size() > limits::kTextBytes) return std::nullopt;
  const double value = Formula(formula, x).whole();
  return std::abs(value) <= limits::kMagnitude ? std::optional(value) : std::nullopt;
}

void follow_pixi_path(const SourceValue& formula, Emitter& e) {
  const std::string text = formula.text();
  // The curves go by age, so that particles of any lifetime keep to one path.
  const double period = e.lifetime.high;
  if (trim(text).empty() || period < 0.001) return;
  const double speed = midpoint(e.speed);
  const bool reverses = std::any_of(e.changes.begin(), e.changes.end(),
                                    [](const Change& c) { return c.of == Quantity::speed; });
  const std::optional<double> first = evaluate_formula(text, 0);
  std::optional<double> y = first;
  double x = 0;
  Curve factors;
  Curve headings;
  for (int i = 0; i < kPieces && y && !reverses; ++i) {
    const double t = (i + 0.5) / kPieces;
    const double factor = value_at(e.speed_over_life, t * period / midpoint(e.lifetime));
    const double step = speed * factor * period / kPieces;
    const double before = *y;
    if (!(y = evaluate_formula(text, x += step))) break;
    const Pair tangent{1, step != 0 ? (*y - before) / step : 0};
    factors.push_back({t, factor * length(tangent)});
    headings.push_back({t, angle_degrees(tangent) / 90});
  }
  if (!y || reverses)
    return formula.warn(quote(text) + " is not carried over; particles fly straight");
  if (e.speed.high - e.speed.low > 0.1 * std::abs(speed) ||
      (!e.speed_over_life.empty() && e.lifetime.low < 0.9 * period)) {
    formula.warn("only particles of the mean speed and lifetime keep to the path exactly");
  }

  const std::optional<Range> by_age =
      is_fixed(e.lifetime) ? std::nullopt : std::optional(Range{period, period});
  e.speed_over_life.clear();
  set_scaled(e, Quantity::speed, e.speed, e.speed, simplified(factors), by_age);
  headings = simplified(headings);
  e.changes.push_back({.of = Quantity::angle, .by = {90, 90}, .curve = headings, .period = by_age});
  const bool turns = std::any_of(e.changes.begin(), e.changes.end(),
                                 [](const Change& c) { return c.of == Quantity::rotation; });
  if (e.align == Align::angle && !turns) {  // the image keeps the direction of the launch
    e.changes.push_back(
        {.of = Quantity::rotation, .by = {-90, -90}, .curve = headings, .period = by_age});
  }
  e.position = e.position + rotated({0, *first}, e.angle) * (1 - e.spread / 180);
}

}  // namespace mote::import
