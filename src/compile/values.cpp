#include "compile/values.hpp"

#include <algorithm>

namespace mote::compile {
namespace {

std::array<double, 1> channels(double value) { return {value}; }
std::array<double, 4> channels(Color color) {
  return {color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0};
}

template <std::size_t kChannels, class Value>
RampCurve<kChannels> ramps_through(const std::vector<Stop<Value>>& stops) {
  RampCurve<kChannels> curve;
  for (std::size_t c = 0; c < kChannels; ++c) {
    curve.first[c] = stops.empty() ? 1 : narrow(channels(stops[0].value)[c]);
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    if (stops[i].value == stops[i - 1].value) continue;
    const double length = std::max(stops[i].t - stops[i - 1].t, 1e-9);  // two stops may make a jump
    typename RampCurve<kChannels>::Ramp ramp{narrow(stops[i - 1].t), narrow(1 / length)};
    for (std::size_t c = 0; c < kChannels; ++c) {
      ramp.rise[c] = narrow(channels(stops[i].value)[c] - channels(stops[i - 1].value)[c]);
    }
    curve.ramps.push_back(ramp);
  }
  return curve;
}

}  // namespace

RampCurve<1> compile_curve(const Curve& curve) { return ramps_through<1>(curve); }
RampCurve<4> compile_curve(const Gradient& gradient) { return ramps_through<4>(gradient); }

}  // namespace mote::compile
