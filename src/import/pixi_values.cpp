#include "import/pixi_values.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "effect/binding/colors.hpp"

namespace mote::import::pixi {
namespace {

/// An easing function of normalised age, made of quadratic segments of equal length.
class SampledEase {
 public:
  explicit SampledEase(const SourceValue& list) {
    for (const SourceValue& piece : list.items())
      pieces_.push_back({piece["s"].number(), piece["cp"].number(), piece["e"].number()});
  }

  explicit operator bool() const { return !pieces_.empty(); }

  double operator()(double t) const {
    if (pieces_.empty()) return t;
    const auto count = static_cast<double>(pieces_.size());
    const double nth = std::clamp(std::floor(t * count), 0.0, count - 1);
    const auto [start, control, end] = pieces_[static_cast<std::size_t>(nth)];
    const double u = std::clamp(t * count - nth, 0.0, 1.0);
    return start + u * (2 * (1 - u) * (control - start) + u * (end - start));
  }

 private:
  std::vector<std::array<double, 3>> pieces_;
};

template <class Value, class Read, class Sample>
std::vector<Stop<Value>> over_life(const SourceValue& value, const Read& read, const Sample& sample,
                                   const SampledEase& ease) {
  std::vector<Stop<Value>> stops;
  const std::vector<SourceValue> list = value["list"].items();
  const bool stepped = value["isStepped"].flag() && list.size() > 1 && list[1]["time"].number() < 1;
  for (const SourceValue& item : list) {
    const double t = item["time"].number();
    if (stepped && !stops.empty()) stops.push_back({t, stops.back().value});
    stops.push_back({t, read(item["value"])});
  }
  const SourceValue end = value["end"];
  value.skip({"start"});
  if (list.empty())
    stops = {{0, read(value["start"])}, {1, read(end || end.is_null() ? end : value["start"])}};
  stops = simplified(stops);
  const SampledEase own(value["ease"]);
  if (!own && !ease) return stops;
  return sample([&](double t) { return value_at(stops, own(ease(t))); });
}

}  // namespace

Pair read_point(const SourceValue& point) { return {point["x"].number(), point["y"].number()}; }

Range read_range(const SourceValue& table, const char* low, const char* high, double absent) {
  return between(table[low].number(absent), table[high].number(absent));
}

Rgba read_color(const SourceValue& value) {
  std::string digits = lower_case(trim(value.text("ffffff")));
  digits.erase(0, digits.starts_with('#') ? 1 : digits.starts_with("0x") ? 2 : 0);
  if (digits.size() == 8) digits.erase(0, 2);  // an alpha, which Pixi does not use
  if (value.is<double>() && digits.size() < 6) digits.insert(0, 6 - digits.size(), '0');
  const std::optional<Color> color = binding::parse_color('#' + digits);
  if (!color) value.fail("must be a colour such as \"ff8800\", not " + quote(value.text()));
  return {color->r / 255.0, color->g / 255.0, color->b / 255.0, 1};
}

Curve read_curve(const SourceValue& value, double absent, const SourceValue& ease) {
  const auto read = [&](const SourceValue& number) {
    return number.number(number.is_null() ? 0 : absent);  // JavaScript counts a null as 0
  };
  return over_life<double>(value, read, sampled, SampledEase(ease));
}

RgbaStops read_gradient(const SourceValue& value, const SourceValue& ease) {
  return over_life<Rgba>(value, read_color, sampled_gradient, SampledEase(ease));
}

}  // namespace mote::import::pixi
