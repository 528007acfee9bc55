#include "compile/values.hpp"

#include <algorithm>

namespace mote::compile {
namespace {

std::array<double, 1> channels(double value) { return {value}; }
std::array<double, 4> channels(Color color) {
  return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

/// Its start and inverse length. Two stops at one time make a jump, and so does a `step`.
template <class Value>
std::array<float, 2> segment_between(const Stop<Value>& from, const Stop<Value>& to) {
  if (from.ease == Ease::step) return {narrow(to.t - 1e-6), 1e9F};
  return {narrow(from.t), narrow(1 / std::max(to.t - from.t, 1e-9))};
}

template <std::size_t kChannels, class Value>
RampCurve<kChannels> ramps_through(const std::vector<Stop<Value>>& stops) {
  RampCurve<kChannels> curve;
  for (std::size_t c = 0; c < kChannels; ++c) {
    curve.first[c] = stops.empty() ? 1 : narrow(channels(stops[0].value)[c]);
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].value == stops[i - 1].value) continue;
    const auto [start, inverse_length] = segment_between(stops[i - 1], stops[i]);
    typename RampCurve<kChannels>::Ramp ramp{start, inverse_length};
    for (std::size_t c = 0; c < kChannels; ++c) {
      ramp.rise[c] = narrow(channels(stops[i].value)[c] - channels(stops[i - 1].value)[c]);
    }
    curve.ramps.push_back(ramp);
  }
  return curve;
}

template <std::size_t kChannels, class Value>
RampCurve<kChannels> general_curve(const std::vector<Stop<Value>>& stops) {
  RampCurve<kChannels> curve;
  curve.first.fill(1);
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Stop<Value>& before = stops[i > 0 ? i - 1 : 0];
    const auto [start, inverse_length] = segment_between(before, stops[i]);
    curve.general.push_back(
        {start, inverse_length, before.ease == Ease::step ? Ease::linear : before.ease});
    for (std::size_t c = 0; c < kChannels; ++c) {
      curve.general.back().value[c] = narrow(channels(stops[i].value)[c]);
    }
  }
  return curve;
}

template <class Value>
bool bends(const std::vector<Stop<Value>>& stops) {
  return stops.size() > 1 &&
         std::any_of(stops.begin(), stops.end() - 1,
                     [](const Stop<Value>& stop) { return stop.ease > Ease::step; });
}

double mixed(double from, double to, double weight) { return from + (to - from) * weight; }

Color mixed(Color from, Color to, double weight) {
  const auto channel = [&](std::uint8_t Color::*c) {
    return static_cast<std::uint8_t>(
        round_to_int(std::clamp(mixed(from.*c, to.*c, weight), 0.0, 255.0)));
  };
  return {channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

template <class Value>
std::vector<Stop<Value>> flattened(const std::vector<Stop<Value>>& stops) {
  const std::size_t pieces = stops.size() <= 16 ? 12 : 2;
  std::vector<Stop<Value>> flat;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Stop<Value>& from = flat.emplace_back(stops[i]);
    if (i + 1 == stops.size() || from.ease <= Ease::step) continue;
    for (std::size_t piece = 1; piece < pieces; ++piece) {
      const double u = static_cast<double>(piece) / static_cast<double>(pieces);
      flat.push_back({mixed(stops[i].t, stops[i + 1].t, u),
                      mixed(stops[i].value, stops[i + 1].value, eased(stops[i].ease, u))});
    }
  }
  return flat;
}

}  // namespace

RampCurve<1> compile_curve(const Curve& curve, bool general) {
  return general || bends(curve) ? general_curve<1>(curve) : ramps_through<1>(curve);
}

RampCurve<4> compile_curve(const Gradient& gradient, bool general) {
  return general || bends(gradient) ? general_curve<4>(gradient) : ramps_through<4>(gradient);
}

RampCurve<1> flatten_curve(const Curve& curve) { return ramps_through<1>(flattened(curve)); }
RampCurve<4> flatten_curve(const Gradient& gradient) {
  return ramps_through<4>(flattened(gradient));
}

}  // namespace mote::compile
